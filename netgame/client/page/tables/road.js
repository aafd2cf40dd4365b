// Mille Bornes' cards, and the race as cars on a road.

import { CARDS, SAFETIES } from "../art/theme.js";
import { h } from "../dom.js";
import { say, state } from "../state.js";
import { colourOf, openSheet, seatName } from "../widgets.js";
import { face, isToMove, seatNote, sitter } from "./parts.js";

/** @typedef {import("./millebornes.js").RaceTable} RaceTable */

/** @param {string} name @param {Record<string, any>} [props] */
const drawing = (name, props) => h("use", { href: `/art/pictograms.svg#${name}`, ...props });

/** @param {string} card @param {string} title @param {Record<string, boolean>} [is] */
export function pictogram(card, title, is) {
  return h(
    "svg.pictogram",
    { key: card, is, viewBox: "-52 -52 104 104", role: "img", "aria-label": title },
    drawing(`card-${card}`),
  );
}

/** @param {string} card @param {string} title */
export function raceCard(card, title) {
  const { colour, lines } = CARDS[card];
  const tall = lines.length > 1;
  const words = lines.map((line, index) => {
    const narrowed = line.length > 6 ? { textLength: 84, lengthAdjust: "spacingAndGlyphs" } : {};
    return h("text.band", { y: tall ? -50 + 17 * index : -45, "font-size": tall ? 17 : 20, ...narrowed }, line);
  });
  return h(
    "svg.card",
    {
      key: card,
      viewBox: "-50 -70 100 140",
      role: "img",
      "aria-label": title,
      is: { safety: SAFETIES.includes(card) },
    },
    h("rect.paper", { x: -50, y: -70, width: 100, height: 140, rx: 9 }),
    h("rect", { x: -46, y: -66, width: 92, height: tall ? 39 : 28, rx: 6, fill: colour }),
    words,
    drawing(`card-${card}`, { transform: `translate(0 ${tall ? 21 : 15}) scale(0.86)` }),
  );
}

/** All that lies in front of a car. @param {RaceTable} table @param {number} index */
function showCar(table, index) {
  const { titles, needs } = table.advice;
  const car = table.view.cars[index];
  /** @param {Label} label @param {(string | null)[]} pile */
  const cards = (label, pile) => {
    const faces = pile.map((card) => card && raceCard(card, titles[card]));
    return pile.some(Boolean) && h(".pile", { key: label }, h("small", {}, say(label)), faces);
  };
  openSheet(say("km", car.km), () => [
    car.seats.map((seat) =>
      h(".row", {}, h(".grow", {}, seatName(sitter(table, seat))), h("b", {}, say("pts", table.view.scores[seat]))),
    ),
    h("p", {}, needs[index]),
    cards(
      "onCar",
      [...new Set([car.battle_top, car.limit_top])].filter((card) => !car.safeties.includes(card ?? "")),
    ),
    cards("safeties", car.safeties),
    car.coups.length > 0 && h("p", {}, say("byCoup", car.coups.map((card) => titles[card]).join(", "))),
    cards("distance", car.distance),
  ]);
}

/** The card that has just been laid on a car slides onto its lane, and fades.
 * @param {RaceTable} table @param {number[]} seats the car's */
function laid({ view, advice }, seats) {
  const { n, kind, seat, card, victims } = view.events.at(-1) ?? {};
  const ours = card && kind !== "discard" && seats.includes(victims?.[0] ?? seat ?? -1);
  const is = { own: seat === view.seat };
  return ours && state.movedAt > 0 && h(".laid", { key: n, is }, raceCard(card, advice.titles[card]));
}

/** @param {RaceTable} table @param {number} index @param {(() => void) | null} hit set while a hazard can hit it */
export function lane(table, index, hit) {
  const { view, advice } = table;
  const car = view.cars[index];
  const driver = car.seats.find((seat) => isToMove(table, seat)) ?? car.seats[0];
  const style = { color: colourOf(sitter(table, car.seats[0])) };
  const light = car.moving ? "go" : (car.hazard ?? "stop");
  const sign = (/** @type {string} */ card, is = {}) => pictogram(card, advice.titles[card], is);
  const twoHundreds = car.distance.filter((card) => card === "200").map(() => h("span.two-hundred", {}, "200"));
  const is = { mine: index === view.car, target: hit, moving: isToMove(table, driver) };
  return h(
    "button.lane",
    { key: index, type: "button", is, onclick: hit ?? (() => showCar(table, index)) },
    face(table, driver),
    h(
      ".driver",
      {},
      h("b.name", { style }, car.seats.map((seat) => table.names[seat]).join(" + ")),
      h("small", {}, seatNote(table, driver) || say("pts", view.scores[driver])),
      car.safeties.map((card) => sign(card, { coup: car.coups.includes(card) })),
      twoHundreds,
    ),
    h(
      ".road",
      { style: { "--along": car.km / view.trip, ...style } },
      h("svg.car", { viewBox: "-51 -26 102 52" }, drawing("car")),
      h("b.km", { is: { behind: car.km > view.trip / 2 } }, say("km", car.km)),
      laid(table, car.seats),
    ),
    h(".signs", {}, car.limited && sign("limit"), sign(light, { unlit: !car.moving && !car.hazard })),
  );
}
