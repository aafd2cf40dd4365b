// A match at a table: the status line, and the game's own board or the plain one.

import { h } from "../dom.js";
import { bar, chatLines } from "../screens/bar.js";
import { gameOf, hold, isMyTurn, mySeat, state } from "../state.js";
import { empty, primary } from "../widgets.js";
import { guess } from "./guess.js";
import { millebornes } from "./millebornes.js";
import { plain } from "./plain.js";
import { plump } from "./plump.js";
import { tictactoe } from "./tictactoe.js";

/** @type {Record<string, (table: Timed<Table<any, any>>) => import("../dom.js").Child>} */
const BOARDS = { plump, millebornes, tictactoe, guess };

/** @param {Room} room @param {Table} table */
function status(room, table) {
  if (room.paused) return "The match is paused.";
  if (state.scoreboard?.final && table.view.to_move.length) return "The match has ended early.";
  if (!hold() || !table.view.to_move.length) return table.status;
  // The view is at the next turn already, while the board still shows what has just happened.
  const scored = table.view.events.at(-2)?.kind === "score";
  return scored ? "The deal is over." : (table.log.at(-1)?.text ?? table.status);
}

/** @param {Room} room */
export function tableScreen(room) {
  const { table } = state;
  if (!table) return h("main.screen", { key: "dealing" }, bar(h("h1", {}, gameOf(room.game).title)), empty("Dealing…"));
  const is = { lit: isMyTurn() && !hold(), gold: room.paused || state.scoreboard?.final };
  const away = mySeat()?.away === "idle" && room.state === "playing";
  return h(
    `main.screen.match.${room.game}`,
    { key: room.game },
    bar(h("p.status", { is, role: "status" }, h("span", {}, status(room, table)))),
    (BOARDS[room.game] ?? plain)(table),
    h(".chat.log", {}, chatLines()),
    away &&
      h(".stand-in", {}, h("p", {}, "A bot is playing for you."), primary("Take my seat back", { type: "ready" })),
  );
}
