// A match at a table: the status line, and the game's own board or the plain one.

import { act, offer } from "../actions.js";
import { h } from "../dom.js";
import { audience } from "../screens/audience.js";
import { bar, chatLines, icon } from "../screens/bar.js";
import { hold, isMyTurn, mySeat, redraw, say, state } from "../state.js";
import { empty } from "../widgets.js";
import { guess } from "./guess.js";
import { millebornes } from "./millebornes.js";
import { plain } from "./plain.js";
import { plump } from "./plump.js";
import { tictactoe } from "./tictactoe.js";

/** @type {Record<string, (table: Table<any, any>) => import("../dom.js").Child>} */
const BOARDS = { plump, millebornes, tictactoe, guess };
const BULB =
  "M12 1a7.5 7.5 0 0 1 4.5 13.5c-.7.6-1 1.4-1 2.5h-7c0-1.1-.3-1.9-1-2.5A7.5 7.5 0 0 1 12 1zM8.5 18.5h7v2L13.5 23h-3l-2-2.5z";

/** The turn whose hint has been put away. */
let hintRead = "";

/** @param {Net.Match | Net.Result} screen */
function statusOf(screen) {
  if (screen.kind === "result") return screen.headline.text || screen.headline.title;
  const text = hold() ? screen.held_status : screen.status.text;
  return mySeat() ? text : `${say("watching")} · ${text}`;
}

/** @param {Net.Match | Net.Result} screen @param {string} game */
export function tableScreen(screen, game) {
  const { table, sight } = state;
  if (!table) return h("main.screen", { key: "dealing" }, bar(h("h1", {}, screen.heading)), empty(say("dealing")));
  const lit = isMyTurn() && !hold();
  const [ask, wake] = ["hint", "wake"].map((id) => screen.actions.find((action) => action.id === id));
  const hint = lit && screen.kind === "match" && screen.hint;
  const turn = `${table.match} ${table.turn}`;
  const putHint = (/** @type {string} */ away) => {
    hintRead = away;
    if (!hint && ask) act(ask);
    redraw();
  };
  const bulb = h("svg", { viewBox: "0 0 24 24" }, h("path", { d: BULB }));
  const help = lit && ask && icon(ask.label, bulb, () => putHint(""), { bulb: true });
  const is = { lit, gold: sight?.stage?.paused || screen.kind === "result" };
  // A hint takes the whole bar until it is tapped, where it covers nothing that is played on.
  const status =
    hint && hintRead !== turn
      ? h(
          "button.advice",
          { type: "button", onclick: () => putHint(turn) },
          h("span", { role: "status" }, hint),
          "✖\ufe0e",
        )
      : h("p.status", { is, role: "status" }, h("span", {}, statusOf(screen)));
  return h(
    `main.screen.match.${game}`,
    { key: game },
    bar(status, help, true),
    (BOARDS[game] ?? plain)(table),
    !mySeat() && audience(true),
    h(".chat.log", {}, chatLines()),
    wake && h(".stand-in", {}, h("p", {}, screen.status.text), offer(wake)),
  );
}
