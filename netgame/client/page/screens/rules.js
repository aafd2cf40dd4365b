// The game's rules: a first page in pictures, and the details behind it.

import { CARDS } from "../art/theme.js";
import { h } from "../dom.js";
import { send } from "../link.js";
import { gameOf, redraw, say, state } from "../state.js";
import { raceCard } from "../tables/road.js";
import { button, openSheet } from "../widgets.js";

/** Whether the server has been told that they are open. */
let told = false;

/** @param {string} game @param {string} name */
export function picture(game, name) {
  const file = `${game}.${name}`;
  return gameOf(game).pictures.includes(file) && h("img.picture", { src: `/art/${file}.png`, alt: "" });
}

/** @param {Net.Stage} stage */
export function inShort({ game, rules: [steps] }) {
  return steps.map(([name, title, text]) =>
    h(".lesson", { key: name }, picture(game, name), h("p", {}, h("b", {}, title), text)),
  );
}

/** @param {Net.Stage} stage */
const details = ({ rules: [, paragraphs] }) => paragraphs.map((text) => h("p.rule", {}, text));

/** @param {Net.Stage} stage */
function chart({ game, rules: [, , , headings, rows] }) {
  const cell = (/** @type {Net.StepTuple} */ [name, title]) =>
    h(".cell", {}, name in CARDS ? raceCard(name, title) : picture(game, name), title);
  const heads = headings.map((heading) => h("b", {}, heading));
  return h(".chart", { style: { "--columns": headings.length } }, heads, rows.flat().map(cell));
}

export function showRules() {
  const opened = state.sight?.stage;
  if (!opened) return;
  let shown = say("inShort");
  const content = () => {
    const stage = state.sight?.stage ?? opened;
    const [, , chartTitle, , rows] = stage.rules;
    /** @type {Record<string, (stage: Net.Stage) => import("../dom.js").Child>} */
    const pages = { [say("inShort")]: inShort, [say("details")]: details };
    if (rows.length) pages[chartTitle] = chart;
    const tab = (/** @type {string} */ title) => {
      const turn = () => {
        shown = title;
        redraw();
      };
      return button(title, turn, { "aria-pressed": String(title === shown) });
    };
    return [
      stage.rules_note && h("p.starting", {}, stage.rules_note),
      h(".pages", { key: shown }, (pages[shown] ?? inShort)(stage)),
      h("nav.buttons", {}, Object.keys(pages).map(tab)),
    ];
  };
  openSheet(say("howToPlay", opened.title), content, "rules");
}

/** Tell the server whether the rules are open, since a match waits a little at its start for their readers. */
export function sayReading() {
  const reading = state.online && state.sheet?.kind === "rules";
  if (reading !== told) send({ type: "reading", on: reading });
  told = reading;
}
