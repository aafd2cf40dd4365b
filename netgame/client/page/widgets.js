// The parts that every screen is made of.

import { PLAYERS, SYMBOLS, TEAM_COLOURS, TEAMS } from "./art/theme.js";
import { h } from "./dom.js";
import { send } from "./link.js";
import { change } from "./state.js";

/** @typedef {import("./dom.js").Child} Child */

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

/** @param {Seat} seat */
export const symbolOf = (seat) => asText(SYMBOLS[seat.colour]);
/** @param {Seat} seat */
export const colourOf = (seat) => (seat.team ? TEAM_COLOURS[seat.team] : PLAYERS[seat.colour]);
/** @param {Seat} seat */
export const markOf = (seat) => symbolOf(seat) + TEAMS[seat.team].trim();

/** @param {Seat} seat */
export function seatName(seat) {
  const team = seat.team > 0 && h("span.team", {}, TEAMS[seat.team]);
  const style = { color: colourOf(seat) };
  return h("span.who", { style }, h("span.symbol", {}, symbolOf(seat)), team, h("span.name", {}, seat.name));
}

/** @param {string} title @param {Child} aside @param {Child[]} children */
export function panel(title, aside, ...children) {
  return h("section.panel", { key: title }, h("h2", {}, h("span", {}, title), h("small", {}, aside)), ...children);
}

/** @param {Game} game */
export const tile = (game) => game.tile && h("img.tile", { src: `/art/${game.name}.png`, alt: "" });

/** @param {string} text */
export const empty = (text) => h("p.empty", {}, text);

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} place */
export const ordinal = (place) =>
  place + ((Math.floor(place / 10) % 10 !== 1 && ["", "st", "nd", "rd"][place % 10]) || "th");

/** @param {number} minutes */
export const about = (minutes) => minutes > 0 && `about ${minutes} min`;

/** @param {(string | false | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** Equal points share a place. @param {number[]} points best first */
export const places = (points) => points.map((own) => points.indexOf(own) + 1);

/** @param {number} place */
export const medal = (place) => h(`span.place.place-${place}`, {}, place);

export const closeSheet = () => change({ sheet: null });

/** Lay something over the screen. @param {string} title @param {() => Child} content */
export function openSheet(title, content) {
  const close = button("✖\ufe0e", closeSheet, { "aria-label": "Close", is: { icon: true } });
  const head = h("header", {}, h("h1", {}, title), close);
  const sheet = () => h("section.sheet", { role: "dialog", key: title }, head, h(".sheet-body", {}, content()));
  change({ sheet });
}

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
