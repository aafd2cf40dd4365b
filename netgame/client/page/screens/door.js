// The door, and what is said while the connection is lost. No server can supply these words, so they stand here.

import { PLAYERS } from "../art/theme.js";
import { h } from "../dom.js";
import { memory, remember } from "../memory.js";
import { enter, linkTo } from "../session.js";
import { change, state } from "../state.js";
import { submitting } from "../widgets.js";

const CURVES = [
  "M-10 70C60 20 110 150 190 110S250-10 320 40",
  "M410 250C370 230 350 340 300 330S250 290 225 300",
  "M-10 330C50 280 20 200 80 170",
  "M410 520C340 600 300 470 220 560S90 520 50 590",
];
const PLAIN = { autocomplete: "off", autocorrect: "off", spellcheck: "false", enterkeyhint: "go" };
/** The refusals that have been seen. Some add a field, which then stays. */
const refusals = new Set();

/** @param {Record<string, string>} fields */
function join({ name, password, code }) {
  // A stored code belongs to the name that it came with.
  remember({ name: name.trim(), code: code?.trim() || (name.trim() === memory.name ? memory.code : "") });
  enter(password?.trim());
}

/** @param {string} name @param {string} label @param {Record<string, any>} props */
const field = (name, label, props) => h("input", { name, placeholder: label, "aria-label": label, ...PLAIN, ...props });

/** What may help where the page has loaded and its socket does not open. */
function blocked() {
  const local = `${state.catalogue.local}:${location.port}`;
  return h(
    ".trouble.blocked",
    { role: "alert" },
    h("p", {}, "The page loads, but its live connection is blocked."),
    h("small", {}, "Turn off any VPN, iCloud Private Relay or Lockdown Mode for now, or use another browser."),
    local !== location.host && linkTo(local) && h("a.button", { href: linkTo(local) }, `Try ${local}`),
  );
}

export function doorScreen() {
  const { title } = state.trouble;
  const message = title === "tab" ? "The party is open in another tab now." : state.trouble.message;
  const connecting = title === "connecting";
  refusals.add(title);
  const [viewBox, transform] = innerWidth > innerHeight ? ["0 0 640 400", "matrix(0 1 1 0 0 0)"] : ["0 0 400 640"];
  const curves = CURVES.map((d, index) => h("path", { d, transform, pathLength: 100, stroke: PLAYERS[index] }));
  const secret = { autocapitalize: "off", maxlength: 100 };
  return h(
    "main.door",
    { key: "door" },
    h("svg.curves", { viewBox, preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" }, curves),
    h(
      "header",
      {},
      h("h1", {}, "net", h("b", {}, "game")),
      state.blocked
        ? blocked()
        : message
          ? h("p.trouble", { role: "alert" }, message)
          : h("p.motto", {}, "Type a name, and you are in."),
      connecting && !state.blocked && h("p.slow", {}, "No answer yet. Are you on the party's Wi-Fi?"),
    ),
    h(
      "form",
      { onsubmit: submitting(join) },
      field("name", "Your name", { key: "name", value: memory.name, required: true }),
      refusals.has("Wrong password") && field("password", "Password", { key: "password", ...secret, required: true }),
      refusals.has("Name taken") && field("code", "Rejoin code, if it is yours", { key: "code", ...secret }),
      h("button.button.primary", { type: "submit" }, connecting ? "Connecting…" : "Join the party"),
    ),
  );
}

/** @param {Record<string, string>} fields */
function goTo({ address }) {
  if (linkTo(address)) location.replace(linkTo(address));
  else change({ trouble: { title: "", message: "That is not an address." } });
}

/** A browser cannot search for a party as the window does, so a new address must be typed to keep the seat. */
export function offline() {
  if (state.online || !state.sight) return null;
  const input = field("address", location.host, { inputmode: "url", autocapitalize: "off", required: true });
  const elsewhere = h(
    "form.elsewhere",
    { onsubmit: submitting(goTo) },
    h("small", {}, "Does the host's screen show a new address? Type it here to keep your seat."),
    h(".buttons", {}, input, h("button.button.primary", { type: "submit" }, "Go")),
  );
  return h(
    ".offline",
    { role: "alert" },
    h("h1", {}, "Reconnecting…"),
    h("p", {}, state.trouble.message || "Your seat is kept. Stay on the party's Wi-Fi."),
    state.blocked ? blocked() : elsewhere,
  );
}

/** An arena's banner while no snapshots come. @param {boolean} hadOne @returns {[string, string]} */
export const noPicture = (hadOne) =>
  hadOne ? ["No picture", "The Wi-Fi is not getting through."] : ["Get ready", "Waiting for the first picture…"];
