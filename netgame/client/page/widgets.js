// The parts that every screen is made of.

import { PLAYERS, SYMBOLS, TEAM_COLOURS, TEAMS } from "./art/theme.js";
import { h } from "./dom.js";
import { send } from "./link.js";
import { change, state } from "./state.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{colour: number, team?: number}} Face */

const TEXT_LENGTH = 300;

/** @param {Child} label @param {(() => void) | Outgoing} action a function, or a request to send
 * @param {Record<string, any>} [props] */
export function button(label, action, props = {}) {
  const onclick = typeof action === "function" ? action : () => send(action);
  return h("button.button", { type: "button", onclick, ...props }, label);
}

/** @type {typeof button} */
export const primary = (label, action, props = {}) => button(label, action, { is: { primary: true }, ...props });

/** Keeps a phone from drawing a symbol as an emoji. @param {string} sign */
export const asText = (sign) => `${sign}\ufe0e`;

/** @param {Face} seat */
export const symbolOf = (seat) => asText(SYMBOLS[seat.colour]);
/** @param {Face} seat */
export const colourOf = (seat) => (seat.team ? TEAM_COLOURS[seat.team] : PLAYERS[seat.colour]);
/** @param {Face} seat */
export const markOf = (seat) => symbolOf(seat) + TEAMS[seat.team ?? 0].trim();

/** @param {Face} seat */
export const symbol = (seat) => h("span.symbol", { style: { color: colourOf(seat) } }, symbolOf(seat));

/** @param {Face & {name: string}} seat */
export function seatName(seat) {
  const team = seat.team ? h("span.team", {}, TEAMS[seat.team]) : null;
  const style = { color: colourOf(seat) };
  return h("span.who", { style }, symbol(seat), team, h("span.name", {}, seat.name));
}

/** @param {string} title @param {Child} aside @param {Child[]} children */
export function panel(title, aside, ...children) {
  const head = title && h("h2", {}, h("span", {}, title), h("small", {}, aside));
  return h("section.panel", { key: title }, head, ...children);
}

/** @param {Net.Game} game */
export const tile = (game) => game.tile && h("img.tile", { src: `/art/${game.name}.png`, alt: "" });

/** @param {string} text */
export const empty = (text) => h("p.empty", {}, text);

/** @param {number} place */
export const medal = (place) => h(`span.place.place-${place}`, {}, place);

export const closeSheet = () => change({ sheet: null });

/** Lay something over the screen. @param {string} title @param {() => Child} content
 * @param {import("./state.js").Sheet["kind"]} kind */
export const openSheet = (title, content, kind = "") => change({ sheet: { title, content, kind } });

/** A button in a sheet, which it closes. @type {typeof button} */
export function choice(label, action, props) {
  const act = () => {
    closeSheet();
    if (typeof action === "function") action();
    else send(action);
  };
  return button(label, act, props);
}

/** @param {(fields: Record<string, string>, form: HTMLFormElement) => void} act */
export function submitting(act) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    act(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)])), form);
  };
}

/** A field and its button. What is typed stays in `state.typed`, since a new screen can take the field away.
 * @param {string} name @param {string} verb @param {(text: string) => void} act @param {Record<string, any>} props */
export function typing(name, verb, act, props) {
  const onsubmit = submitting(({ text }, form) => {
    form.text.value = "";
    act(text);
  });
  const oninput = (/** @type {Event} */ event) => {
    if (props.type !== "password") state.typed[name] = /** @type {HTMLInputElement} */ (event.target).value;
  };
  const field = { name: "text", maxlength: TEXT_LENGTH, required: true, autocomplete: "off", enterkeyhint: "send" };
  return h(
    "form.buttons",
    { onsubmit },
    h("input", { ...field, "aria-label": verb, value: state.typed[name] ?? "", oninput, ...props }),
    h("button.button.primary", { type: "submit" }, verb),
  );
}
