// The lobby: the rooms, who is here, and the ranking.

import { act, offer, section } from "../actions.js";
import { h } from "../dom.js";
import { myName, redraw, state } from "../state.js";
import { button, symbol } from "../widgets.js";
import { audience } from "./audience.js";
import { bar, deskIcon, heading, icon } from "./bar.js";

/** For each screen with tabs, the number of the one that is shown. @type {Record<string, number>} */
const chosen = {};

/** Panels that stand side by side where there is room, and the buttons that choose one where there is not.
 * @param {string} screen @param {[title: string, panel: import("../dom.js").Child][]} pages */
export function tabs(screen, pages) {
  const current = chosen[screen] ?? 0;
  const choose = (/** @type {number} */ number) => () => {
    chosen[screen] = number;
    redraw();
  };
  const panels = pages.map(([, panel], number) => h(".tab", { is: { shown: number === current } }, panel));
  const buttons = pages.map(([title], n) => button(title, choose(n), { "aria-pressed": String(n === current) }));
  return [h(".columns", {}, panels), h("nav.buttons.tabs", {}, buttons)];
}

/** The guest's own face, which opens the choice of another. @param {Net.Section} people */
function ownFace({ rows }) {
  const colour = rows.find(({ name }) => name === myName())?.colour;
  const change = state.sight?.menu.find(({ id }) => id === "colour");
  return change && typeof colour === "number" && icon(change.label, symbol({ colour }), () => act(change));
}

/** @param {Net.Lobby} lobby */
export function lobbyScreen({ heading: title, subheading, main, people, ranking, cup, actions }) {
  const [panels, buttons] = tabs(
    "lobby",
    [main, people, ranking].map((list) => [list.title, section(list)]),
  );
  const way = cup?.action;
  const offers = actions.map((action) => offer(action));
  return h(
    "main.screen.lobby",
    { key: "lobby" },
    bar(heading(title, subheading), [ownFace(people), deskIcon()]),
    panels,
    way && button(`★ ${cup.name}`, () => act(way)),
    audience(),
    h("footer", {}, buttons, offers),
  );
}
