// What the tables share: a seat with its clock, and picking a move.

import { h } from "../dom.js";
import { send } from "../link.js";
import { change, hold, isMyTurn, say, seatOf, secondsUntil, state } from "../state.js";
import { colourOf, symbolOf } from "../widgets.js";

export const HURRY_SECONDS = 10;
const AWAY = /** @type {const} */ ({ dropped: "offline", idle: "botPlays", left: "hasLeft" });

/** @param {string} move */
export function play(move) {
  if (!state.table) return;
  send({ type: "move", turn: state.table.turn, move });
  change({ played: state.table.turn }); // The pick stays until the turn ends, in case the move is lost on its way.
}

/** Tap to pick, and again to play. @param {string} id what was tapped @param {string} [move] */
export function tap(id, move = id) {
  if (state.picked === id && mayPlay(move)) play(move);
  else change({ picked: id });
}

/** @param {string} move */
export const mayPlay = (move) => isMyTurn() && Boolean(state.table?.view.legal.includes(move));

/** @param {Table} table @param {number} seat */
export const sitter = (table, seat) => seatOf(table.names[seat], seat);

/** @param {Table} table @param {number} seat */
export const isToMove = (table, seat) => table.view.to_move.includes(seat) && Boolean(state.sight?.stage?.playing);

/** What is special about a seat just now, if anything. @param {Table} table @param {number} seat */
export function seatNote(table, seat) {
  const { away } = sitter(table, seat);
  return away ? say(AWAY[away]) : table.extra.includes(seat) ? say("extraTime") : "";
}

/** The seat's symbol, or while it is to move a ring with the seconds that it has left.
 * @param {Table} table @param {number} seat */
export function face(table, seat) {
  const who = sitter(table, seat);
  const clock = table.clocks.find((other) => other.seat === seat);
  if (!clock || !isToMove(table, seat)) {
    return h("span.face", { style: { color: colourOf(who) }, is: { moving: isToMove(table, seat) } }, symbolOf(who));
  }
  const waiting = state.sight?.stage?.paused || hold();
  const left = waiting ? Math.ceil(clock.left) : secondsUntil(table.at + table.hold + clock.left);
  const is = { hurry: left <= HURRY_SECONDS };
  return h(
    "span.face.clock",
    { style: { "--share": left / clock.total }, is },
    left < 100 ? left : `${Math.floor(left / 60)}m`,
  );
}

/** @param {Table} table @param {number} seat @param {import("../dom.js").Child} detail */
export function plate(table, seat, detail) {
  const who = sitter(table, seat);
  const note = seatNote(table, seat);
  return h(
    ".plate",
    { key: seat, is: { moving: isToMove(table, seat) } },
    face(table, seat),
    h(".grow", {}, h("b.name", { style: { color: colourOf(who) } }, who.name), h("span.detail", {}, detail)),
    note && h("span.note", {}, note),
  );
}

/** Every seat, starting with the one after yours. @param {View} view */
export function seatsInTurn({ seat, players }) {
  return Array.from({ length: players }, (_, step) => ((seat ?? -1) + 1 + step) % players);
}
