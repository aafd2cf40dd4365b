// Where keys take a head after the newest snapshot. It is netgame/games/arena/ahead.py with its keys and driver, which
// cannot be asked in time, and a test holds the two equal.

import { FINE, Line, QUARTER } from "./line.js";

export const POWER = {
  faster: [0, 4],
  slower: [1, 5],
  thinner: 2,
  ghost: 3,
  thicker: 6,
  reversed: 7,
  square: 8,
  wrap: 9,
};
const WIDTHS = [3, 4, 7, 14, 22];
const QUEUE = 3;
const [KEY_COST, KEY_BURST] = [3, 10];

/** @typedef {{at: number, held: number}} Change */

/** @param {number} steps */
const capped = (steps) => Math.max(-2, Math.min(2, steps));

/** Python's rounding, which the server's speeds come from. @param {number} number */
const roundToEven = (number) => (number % 1 === 0.5 ? 2 * Math.round(number / 2) : Math.round(number));

export class Ahead {
  /** @param {import("./snapshot.js").Arena} arena @param {number} seat
   * @param {{held: number, changes: Change[]}} [own] what the snapshot may not know of our own keys */
  constructor(arena, seat, own) {
    const { status, upcoming, tick } = arena;
    const line = /** @type {Line} */ (arena.lines.get(seat));
    const [state, turns] = [upcoming.held.get(seat), upcoming.turns.get(seat)];
    this.status = status;
    this.tick = tick;
    /** With only the discs that it lays from here on. */
    this.head = Object.assign(new Line(), line, { discs: /** @type {number[]} */ ([]) });
    this.effects = arena.effectsOn(seat);
    const swaps = this.effects.filter(({ power, since }) => power === POWER.reversed && since < tick).length;
    this.held = state?.held ?? own?.held ?? (line.steer ? (line.steer > 0 === (swaps % 2 === 0) ? 2 : 1) : 0);
    this.rested = state?.rested ?? 0;
    this.changes = [...upcoming.keys.filter((key) => state && key.seat === seat), ...(own?.changes ?? [])];
    /** The sides of the right angles that wait for room. */
    this.queue = turns?.queue.slice() ?? [];
    const began = this.effects.filter(({ power }) => power === POWER.square).map(({ since }) => since + 1);
    /** The tick and the side of the last three right angles. */
    this.turns = turns?.last ?? Array(3).fill([began.length ? Math.min(...began) : 1, 0]);
    this.gap = upcoming.gaps.get(seat) ?? [0, 0];
    this.ghost = false;
    this.outside = !this.isInside();
  }

  /** The least x or y, the greatest x and the greatest y at which the head is clear of the walls. */
  #room() {
    const low = (this.status.wall + this.head.width / 2) * FINE;
    return [low, this.status.width * FINE - low, this.status.height * FINE - low];
  }

  isInside() {
    const [[low, right, bottom], { x, y }] = [this.#room(), this.head];
    return low <= x && x <= right && low <= y && y <= bottom;
  }

  /** @param {number | number[]} powers */
  count(powers) {
    return this.effects.filter(({ power, until }) => until > this.tick && [powers].flat().includes(power)).length;
  }

  /** Nothing moves up to tick 0, and presses mean nothing. @param {number} until */
  countDown(until) {
    if (this.tick >= 0) return;
    this.tick = Math.min(until, 0);
    while (this.changes[0]?.at <= this.tick) [{ held: this.held }, ...this.changes] = this.changes;
  }

  step() {
    const { head, status } = this;
    const tick = this.tick + 1;
    head.speed = roundToEven(status.speed * 1.5 ** capped(this.count(POWER.faster) - this.count(POWER.slower)));
    head.width = WIDTHS[2 + capped(this.count(POWER.thicker) - this.count(POWER.thinner))];
    if (this.outside) {
      const [low, right, bottom] = this.#room();
      head.x = head.x < low ? right : head.x > right ? low : head.x;
      head.y = head.y < low ? bottom : head.y > bottom ? low : head.y;
    }
    const way = this.count(POWER.reversed) % 2 ? -1 : 1;
    const pressed = this.#take(tick);
    const square = status.square || this.count(POWER.square) > 0;
    head.steer = square ? 0 : way * sideOf(this.held);
    if (square) this.#turnSquare(pressed, way, tick);
    this.ghost = this.count(POWER.ghost) > 0;
    head.gap = this.ghost || (this.gap[0] <= tick && tick < this.gap[1]);
    head.step();
    this.outside = this.count(POWER.wrap) > 0 && !this.isInside();
    this.tick = tick;
  }

  /** Let the oldest change that is due count. Returns the keys that it pressed. @param {number} tick */
  #take(tick) {
    const due = this.changes.filter(({ at }) => at <= tick).length;
    if (!due) return 0;
    if (this.rested - tick > (KEY_BURST - 1) * KEY_COST) {
      this.changes.splice(0, due - 1);
      return 0;
    }
    this.rested = Math.max(this.rested, tick) + KEY_COST;
    const before = this.held;
    [{ held: this.held }, ...this.changes] = this.changes;
    return this.held === before ? before : this.held & ~before;
  }

  /** @param {number} pressed @param {number} way -1 while the keys are swapped @param {number} tick */
  #turnSquare(pressed, way, tick) {
    const { head, queue } = this;
    const facing = queue.reduce((sum, side) => sum + side, Math.floor(head.heading / QUARTER + 0.5));
    const wish = sideOf(pressed) || [-1, 1].find((side) => pressed & (4 << ((facing + side) & 3)));
    if (wish && queue.length < QUEUE) queue.push(way * wish);
    const cell = Math.ceil(((head.width + 3) * 16) / head.speed);
    const [[legAt], [firstAt, first], [lastAt, last]] = this.turns;
    if (!queue.length || (last && tick - lastAt < cell)) return;
    const side = /** @type {number} */ (queue.shift());
    // After the tightest U-turn, a third turn the same way could only hit the line alongside.
    if (side === last && side === first && lastAt - firstAt <= cell && tick - lastAt < firstAt - legAt + cell) {
      queue.length = 0;
      return;
    }
    this.turns = [...this.turns.slice(1), [tick, side]];
    head.turn(side * QUARTER);
  }
}

/** @param {number} keys */
function sideOf(keys) {
  return ((keys >> 1) & 1) - (keys & 1);
}
