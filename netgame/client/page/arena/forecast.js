// The heads at a moment after the newest snapshot. One that runs into a line or a wall waits there for the verdict,
// since only the server decides a crash.

import { Ahead } from "./ahead.js";
import { FINE } from "./line.js";

/** @typedef {import("./snapshot.js").Arena} Arena @typedef {import("./line.js").Line} Line */
/** @typedef {{tick: number, heads: Map<number, Ahead>}} Forecast Each `head` has the discs laid since the snapshot. */
/** @typedef {Map<number, [Line, number, number][]>} Cells The line, seat and index of every disc, by its cell. */

const CELL = 32 * FINE;
/** Its own newest discs always touch a head. This many numbers of them cover the widest line at the lowest speed. */
const NECK = 3 * 90;

/** @type {WeakMap<Arena, {filed: Map<Line, number>, cells: Cells}>} */
const grids = new WeakMap();

/** @param {number} x @param {number} y */
const cellOf = (x, y) => Math.floor(x / CELL) * 1024 + Math.floor(y / CELL);

/** @param {Arena} arena @returns {Cells} */
function cellsOf(arena) {
  const grid = grids.get(arena) ?? { filed: new Map(), cells: new Map() };
  grids.set(arena, grid);
  const [{ filed, cells }, lines] = [grid, new Set(arena.lines.values())];
  for (const [past, count] of filed) {
    if (lines.has(past)) continue;
    const touched = new Set();
    for (let at = 0; at < count; at += 3) touched.add(cellOf(past.discs[at], past.discs[at + 1]));
    for (const cell of touched)
      cells.set(
        cell,
        cells.get(cell).filter((/** @type {[Line]} */ [line]) => line !== past),
      );
    filed.delete(past);
  }
  for (const [seat, line] of arena.lines) {
    const { discs } = line;
    for (let at = filed.get(line) ?? 0; at < discs.length; at += 3) {
      const cell = cellOf(discs[at], discs[at + 1]);
      if (!cells.has(cell)) cells.set(cell, []);
      cells.get(cell).push([line, seat, at]);
    }
    filed.set(line, discs.length);
  }
  return cells;
}

/** @param {Arena} arena @param {Cells} cells @param {number} own @param {Line} head */
function touchesLine(arena, cells, own, { x, y, width }) {
  for (const dx of [-CELL, 0, CELL]) {
    for (const dy of [-CELL, 0, CELL]) {
      for (const [{ discs }, seat, at] of cells.get(cellOf(x + dx, y + dy)) ?? []) {
        const reach = ((width + discs[at + 2]) * FINE) / 2;
        const near = (discs[at] - x) ** 2 + (discs[at + 1] - y) ** 2 < reach ** 2;
        if (near && !(seat === own && at >= discs.length - NECK) && !arena.hasFaded(seat)) return true;
      }
    }
  }
  return false;
}

/** Those who will have come back by then are among the heads.
 * @param {Arena} arena @param {number} tick which may lie between two
 * @param {number | undefined} ownSeat @param {ConstructorParameters<typeof Ahead>[2]} ownKeys @returns {Forecast} */
export function forecast(arena, tick, ownSeat, ownKeys) {
  const until = arena.status.ended === null ? tick : arena.tick;
  const cells = cellsOf(arena);
  const heads = new Map();
  for (const seat of arena.lines.keys()) {
    if (arena.crashOf(seat) && (arena.returnOf(seat)?.tick ?? Infinity) > until) continue;
    const ahead = new Ahead(arena, seat, seat === ownSeat ? ownKeys : undefined);
    const { head } = ahead;
    ahead.countDown(Math.ceil(until));
    while (ahead.tick < until && until > 0) {
      const { x, y, discs } = head;
      const [laid, wraps] = [discs.length, ahead.outside];
      ahead.step();
      const early = ahead.tick - until;
      if (early > 0 && !wraps) {
        discs.length = laid;
        Object.assign(head, { x: head.x + (x - head.x) * early, y: head.y + (y - head.y) * early });
      }
      const passes = ahead.ghost || arena.hasShield(seat);
      if (ahead.hitsWall() || (!passes && touchesLine(arena, cells, seat, head))) break;
    }
    heads.set(seat, ahead);
  }
  return { tick, heads };
}
