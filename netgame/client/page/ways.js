// A game's named ways to play, which the catalogue has from netgame/present/ways.py.

import { h } from "./dom.js";
import { picture } from "./screens/rules.js";
import { gameOf, say } from "./state.js";
import { choice, openSheet } from "./widgets.js";

/** @param {string} game @param {(options: Net.Way["options"]) => void} pick @param {string} [current] its key */
export function pickWay(game, pick, current) {
  const { title, ways } = gameOf(game);
  const option = (/** @type {Net.Way} */ way) => {
    const props = { is: { game: true, way: true }, "aria-pressed": way.key === current && "true" };
    return choice(
      [picture(game, way.key), h("b", {}, way.title), h("small", {}, way.line)],
      () => pick(way.options),
      props,
    );
  };
  openSheet(say("waysToPlay", title), () => h(".games", {}, ways.map(option)));
}

/** The way that has been chosen, above the options. With a way to `pick` another, it is a button.
 * @param {string} game @param {Net.Section} options @param {Parameters<typeof pickWay>[1] | null} pick */
export function wayRow(game, options, pick) {
  const key = options.rows[0]?.state ?? "";
  const way = gameOf(game).ways.find((other) => other.key === key);
  if (!way) return null;
  const words = h(".grow", {}, h("b.name", {}, way.title), h("small", {}, way.line));
  const props = { key: "way", onclick: pick && (() => pickWay(game, pick, key)) };
  return h(pick ? "button.row.way" : ".row.way", props, picture(game, key), words, pick && h("b", {}, "›"));
}
