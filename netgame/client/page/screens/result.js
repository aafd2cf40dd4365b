// A finished match: who has won, the places, and a card game's score sheet.

import { footer, section } from "../actions.js";
import { TEAM_COLOURS } from "../art/theme.js";
import { h } from "../dom.js";
import { isBefore, state } from "../state.js";
import { raceSheets } from "../tables/millebornes.js";
import { plumpSheets } from "../tables/plump-sheet.js";
import { audience } from "./audience.js";
import { bar, heading } from "./bar.js";
import { awaited } from "./room.js";

const LINGER_SECONDS = 2.5;
/** @type {Record<string, (table: Table<any, any>) => import("../dom.js").Part[]>} */
const SHEETS = { plump: plumpSheets, millebornes: raceSheets };

/** Whether the last move is still being looked at, before the result covers it. */
export const stillShowsTable = () => Boolean(state.table) && isBefore(state.movedAt + LINGER_SECONDS);

/** @param {Net.Result} result @param {string} game */
export function resultScreen({ heading: title, subheading, headline, main, status, actions }, game) {
  const style = { color: headline.team ? TEAM_COLOURS[headline.team] : null };
  const sheets = (state.table && SHEETS[game]?.(state.table)) ?? [];
  const words = [h("h1", { style }, headline.title), h("p", {}, headline.text)];
  const banner = h(".headline", {}, !sheets.length && h("span.star", {}, "★"), words);
  const columns = sheets.length
    ? [h(".stack", {}, banner, section(main)), h(".stack.sheets", {}, sheets)]
    : [banner, section(main)];
  return h(
    "main.screen.results",
    { key: "results" },
    bar(heading(title, subheading)),
    h(".columns", {}, columns),
    audience(),
    awaited(status),
    footer(actions),
  );
}
