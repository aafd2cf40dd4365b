// A match at a table: the status line, and the game's own board or the plain one.

import { h } from "../dom.js";
import { bar, chatLines } from "../screens/bar.js";
import { gameOf, hold, isMyTurn, mySeat, state, waitingFor } from "../state.js";
import { button, dotted, empty, primary } from "../widgets.js";
import { guess } from "./guess.js";
import { millebornes } from "./millebornes.js";
import { plain } from "./plain.js";
import { plump } from "./plump.js";
import { tictactoe } from "./tictactoe.js";

/** @type {Record<string, (table: Timed<Table<any, any>>) => import("../dom.js").Child>} */
const BOARDS = { plump, millebornes, tictactoe, guess };
const BULB =
  "M12 1a7.5 7.5 0 0 1 4.5 13.5c-.7.6-1 1.4-1 2.5h-7c0-1.1-.3-1.9-1-2.5A7.5 7.5 0 0 1 12 1zM8.5 18.5h7v2L13.5 23h-3l-2-2.5z";

/** @param {Room} room @param {Table} table */
function status(room, table) {
  if (room.readers.length) return waitingFor(room.readers);
  if (room.paused) return "The match is paused.";
  if (state.scoreboard?.final && table.view.to_move.length) return "The match has ended early.";
  if (!hold() || !table.view.to_move.length) return table.status;
  // The view is at the next turn already, while the board still shows what has just happened.
  const scored = table.view.events.at(-2)?.kind === "score";
  return scored ? "The deal is over." : (table.log.at(-1)?.text ?? table.status);
}

/** @param {Room} room */
function hintButton({ options }) {
  const bulb = h("svg", { viewBox: "0 0 24 24" }, h("path", { d: BULB }));
  const props = { key: "hint", is: { icon: true, bulb: true }, "aria-label": "Hint" };
  return Boolean(options.hints) && isMyTurn() && !hold() && button(bulb, { type: "get_hint" }, props);
}

/** @param {Room} room */
export function tableScreen(room) {
  const { table } = state;
  if (!table) return h("main.screen", { key: "dealing" }, bar(h("h1", {}, gameOf(room.game).title)), empty("Dealing…"));
  const is = { lit: isMyTurn() && !hold(), gold: room.paused || state.scoreboard?.final };
  const watching = !mySeat() && room.state === "playing" && "Watching";
  const away = mySeat()?.away === "idle" && room.state === "playing";
  return h(
    `main.screen.match.${room.game}`,
    { key: room.game },
    bar(h("p.status", { is, role: "status" }, h("span", {}, dotted(watching, status(room, table)))), hintButton(room)),
    (BOARDS[room.game] ?? plain)(table),
    h(".chat.log", {}, chatLines()),
    away &&
      h(".stand-in", {}, h("p", {}, "A bot is playing for you."), primary("Take my seat back", { type: "ready" })),
  );
}
