// What a guest opens from the menu, in place of their screen: the standings, and the owner's desk.

import { footer, offer, section } from "../actions.js";
import { h } from "../dom.js";
import { lookAt } from "../look.js";
import { say } from "../state.js";
import { bar, heading, icon } from "./bar.js";
import { tabs } from "./lobby.js";

export const closeOpened = () => lookAt({ opened: "" });

/** @param {Net.Standings} standings */
function standings({ main, cup, actions }) {
  return [h(".columns", {}, cup && section(cup), section(main)), footer(actions)];
}

/** @param {Net.Desk} desk */
function desk({ main, orders, matches, guests, actions }) {
  const list = (/** @type {Net.Action[]} */ some) =>
    h(
      ".orders",
      {},
      some.map((action) => offer(action)),
    );
  if (!main.title) return [h(".columns"), footer(actions)];
  const [panels, buttons] = tabs("desk", [
    [say("cup"), [list(orders), section(main)]],
    [say("party"), [list(actions), section(matches)]],
    [guests.title, section(guests)],
  ]);
  return [panels, h("footer", {}, buttons)];
}

/** @param {NonNullable<Net.Sight["opened"]>} opened */
export function openedScreen(opened) {
  return h(
    `main.screen.${opened.kind}`,
    { key: opened.kind },
    bar(heading(opened.heading, opened.subheading), icon(say("close"), "✖\ufe0e", closeOpened)),
    opened.kind === "desk" ? desk(opened) : standings(opened),
  );
}
