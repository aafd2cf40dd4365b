// The round that is on: snapshots come in, and keys go out.

import { sendChased } from "../link.js";
import { mySeat, redraw } from "../state.js";
import { Line } from "./line.js";
import { advance } from "./snapshot.js";

/** The last crash is seen before the round's winner covers it. */
const VERDICT_TICKS = 20;

/** @type {import("./snapshot.js").Arena | null} */
export let arena = null;
let summary = "";

export const isDecided = () => Boolean(arena && arena.tick >= (arena.status.ended ?? Infinity) + VERDICT_TICKS);

export function forgetRound() {
  arena = null;
  summary = "";
}

/** @param {Uint8Array} message */
export function takeSnapshot(message) {
  arena = advance(arena, message);
  // The canvas draws itself. The rest of the screen shows only this much of a snapshot.
  const before = summary;
  summary = `${arena.round} ${arena.status.crashes.length} ${isDecided()}`;
  if (summary !== before) redraw();
}

/** @param {number} held */
export function press(held) {
  const seat = mySeat();
  if (seat) sendChased({ type: "keys", seat: seat.seat, held });
}

/** @typedef {{tick: number, heads: Map<number, import("./line.js").Line>}} Forecast */

/** Where the living heads are now, each with the discs that no snapshot has confirmed.
 * @param {import("./snapshot.js").Arena} arena @returns {Forecast} */
export function forecastNow(arena) {
  return {
    tick: arena.tick,
    heads: new Map(
      [...arena.lines]
        .filter(([seat]) => !arena.crashOf(seat))
        .map(([seat, line]) => [seat, Object.assign(new Line(), line, { discs: [] })]),
    ),
  };
}
