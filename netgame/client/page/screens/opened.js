// What a guest opens from the menu, in place of their screen: the standings, the records, and the owner's desk.

import { footer, offer, section } from "../actions.js";
import { h } from "../dom.js";
import { putAway } from "../look.js";
import { say } from "../state.js";
import { empty } from "../widgets.js";
import { bar, heading, icon } from "./bar.js";
import { tabs } from "./lobby.js";
import { eventOptions, planner } from "./planner.js";
import { awaited } from "./room.js";

/** @typedef {NonNullable<Net.Sight["opened"] | Net.Shown["drafting"]>} Opened */

/** @param {Net.Action[]} actions */
function orders(actions) {
  const buttons = actions.map((action) => offer(action));
  return h(".orders", {}, buttons);
}

/** @param {Net.Desk} desk */
function desk({ key, subheading, status, main, orders: aboutCup, matches, guests, actions }) {
  if (key === "locked") return [h(".columns", {}, empty(`${subheading} ${say("scanForDesk")}`)), footer(actions)];
  const [panels, buttons] = tabs("desk", [
    [say("cup"), [orders(aboutCup), section(main)]],
    [say("party"), [orders(actions), section(matches)]],
    [guests.title, section(guests)],
  ]);
  const warning = subheading && h(".notice.owner", {}, h("p", {}, subheading));
  return [warning, panels, status.text && awaited(status), h("footer", {}, buttons)];
}

/** @param {Net.Records} records */
function records({ main, feats, rivals, actions }) {
  if (!main.title) return [h(".columns", {}, empty(main.note)), footer(actions)];
  const lists = [main, feats, rivals];
  const [panels, buttons] = tabs(
    "records",
    lists.map((list) => [list.title, section(list)]),
  );
  return [panels, h("footer", {}, buttons)];
}

/** @param {Opened} opened */
function contents(opened) {
  if (opened.kind === "desk") return desk(opened);
  if (opened.kind === "records") return records(opened);
  if (opened.kind === "planner") return planner(opened);
  if (opened.kind === "event") return eventOptions(opened);
  return [h(".columns", {}, opened.cup && section(opened.cup), section(opened.main)), footer(opened.actions)];
}

/** @param {Opened} opened @param {string} behind the heading of the guest's own screen */
export function openedScreen(opened, behind) {
  return h(
    `main.screen.${opened.kind}`,
    { key: opened.kind },
    bar(heading(opened.heading, behind), icon(say("close"), "✖\ufe0e", putAway)),
    contents(opened),
  );
}
