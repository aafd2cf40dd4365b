// The room's rules: a first page in pictures, and the details behind it.

import { CARDS } from "../art/theme.js";
import { h } from "../dom.js";
import { send } from "../link.js";
import { change, gameOf, myName, redraw, state } from "../state.js";
import { raceCard } from "../tables/road.js";
import { button, openSheet } from "../widgets.js";

/** @param {Room} room @param {string} name */
export function picture(room, name) {
  const file = `${room.game}.${name}`;
  return gameOf(room.game).pictures.includes(file) && h("img.picture", { src: `/art/${file}.png`, alt: "" });
}

/** @param {Room} room */
export function inShort(room) {
  return room.rules.steps.map(([name, title, text]) =>
    h(".lesson", { key: name }, picture(room, name), h("p", {}, h("b", {}, title), text)),
  );
}

/** @param {Room} room */
const details = (room) => room.rules.details.map((text) => h("p.rule", {}, text));

/** @param {Room} room */
function chart(room) {
  const { headings, chart } = room.rules;
  const cell = (/** @type {Step} */ [name, title]) =>
    h(".cell", {}, name in CARDS ? raceCard(name, title) : picture(room, name), title);
  const heads = headings.map((heading) => h("b", {}, heading));
  return h(".chart", { style: { "--columns": headings.length } }, heads, chart.flat().map(cell));
}

/** @param {Room} room */
function startNote({ readers, paused }) {
  if (readers.includes(myName())) return h("p.starting", {}, "The match waits a moment for you. Close this to begin.");
  return !paused && h("p.starting", {}, "The match is on, and its clock runs.");
}

/** @param {Room} opened */
export function showRules(opened) {
  let shown = "In short";
  openSheet(`How to play ${gameOf(opened.game).title}`, () => {
    const room = state.room ?? opened;
    /** @type {Record<string, (room: Room) => import("../dom.js").Child>} */
    const pages = { "In short": inShort, Details: details };
    if (room.rules.chart.length) pages[room.rules.chart_title] = chart;
    const tab = (/** @type {string} */ title) => {
      const turn = () => {
        shown = title;
        redraw();
      };
      return button(title, turn, { "aria-pressed": String(title === shown) });
    };
    return [
      room.state === "playing" && startNote(room),
      h(".pages", { key: shown }, (pages[shown] ?? inShort)(room)),
      h("nav.buttons", {}, Object.keys(pages).map(tab)),
    ];
  });
  change({ rules: { sheet: state.sheet, game: opened.game } });
}

/** A match waits a little at its start for whoever has its rules open. */
export function sayReading() {
  const reading = state.online && state.sheet !== null && state.sheet === state.rules?.sheet;
  if (reading === state.reading) return;
  state.reading = reading;
  send({ type: "reading", on: reading });
}
