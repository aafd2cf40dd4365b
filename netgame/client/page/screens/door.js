// The door, and what is said while the connection is lost. No server can supply these words, so they stand here.

import { PLAYERS } from "../art/theme.js";
import { h } from "../dom.js";
import { memory, remember } from "../memory.js";
import { enter, moveTo } from "../session.js";
import { change, state } from "../state.js";
import { submitting } from "../widgets.js";

const CURVES = [
  "M-10 70C60 20 110 150 190 110S250-10 320 40",
  "M410 250C370 230 350 340 300 330S250 290 225 300",
  "M-10 330C50 280 20 200 80 170",
  "M410 520C340 600 300 470 220 560S90 520 50 590",
];
let asksPassword = false;

/** @param {Record<string, string>} fields */
function join({ name, password = memory.password }) {
  // The code belongs to the name that it came with.
  remember({ name: name.trim(), password: password.trim(), code: name.trim() === memory.name ? memory.code : "" });
  enter();
}

export function doorScreen() {
  const { title, message } = state.trouble;
  asksPassword ||= title === "Wrong password";
  const plain = { autocomplete: "off", autocorrect: "off", spellcheck: "false", required: true, enterkeyhint: "go" };
  const [viewBox, transform] = innerWidth > innerHeight ? ["0 0 640 400", "matrix(0 1 1 0 0 0)"] : ["0 0 400 640"];
  const curves = CURVES.map((d, index) => h("path", { d, transform, pathLength: 100, stroke: PLAYERS[index] }));
  return h(
    "main.door",
    { key: "door" },
    h("svg.curves", { viewBox, preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" }, curves),
    h("header", {}, h("h1", {}, "net", h("b", {}, "game")), h("p", {}, "Type a name, and you are in.")),
    h(
      "form",
      { onsubmit: submitting(join) },
      message && h("p.trouble", { role: "alert" }, message),
      title === "Connecting" && h("p.slow", {}, "No answer yet. Are you on the party's Wi-Fi?"),
      h("input", { name: "name", placeholder: "Your name", "aria-label": "Your name", value: memory.name, ...plain }),
      asksPassword &&
        h("input", { name: "password", placeholder: "Password", autocapitalize: "off", maxlength: 100, ...plain }),
      h("button.button.primary", { type: "submit" }, title === "Connecting" ? "Connecting…" : "Join the party"),
    ),
  );
}

/** @param {Record<string, string>} fields */
function goTo({ address }) {
  if (!moveTo(address)) change({ trouble: { title: "", message: "That is not an address." } });
}

/** A browser cannot search for a party as the window does, so a new address must be typed to keep the seat. */
export function offline() {
  if (state.online || !state.sight) return null;
  const field = { name: "address", inputmode: "url", autocapitalize: "off", required: true };
  const input = h("input", { ...field, placeholder: location.host });
  return h(
    ".offline",
    { role: "alert" },
    h("h1", {}, "Reconnecting…"),
    h("p", {}, state.trouble.message || "Your seat is kept. Stay on the party's Wi-Fi."),
    h(
      "form.elsewhere",
      { onsubmit: submitting(goTo) },
      h("small", {}, "Does the host's screen show a new address? Type it here to keep your seat."),
      h(".buttons", {}, input, h("button.button.primary", { type: "submit" }, "Go")),
    ),
  );
}

/** An arena's banner while no snapshots come. @param {boolean} hadOne @returns {[string, string]} */
export const noPicture = (hadOne) =>
  hadOne ? ["No picture", "The Wi-Fi is not getting through."] : ["Get ready", "Waiting for the first picture…"];
