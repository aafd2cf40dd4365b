// Where keys take a head after the newest snapshot. It is netgame/games/arena/ahead.py with its keys and driver, which
// cannot be asked in time, and a test holds the two equal.

import { FINE, Line, QUARTER, RATE } from "./line.js";
import { bounce, isBlocked, isInside, isOpen, room } from "./walls.js";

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
const BOTH = 3;
/** Ticks for which someone who has come back is a ghost. */
export const RETURN_GHOST = RATE;
/** The ticks for which a full meter dashes, and those in which it gains one of them. */
const [DASH, REFILL] = [RATE, 4];
const NO_DASH = { from: 0, until: 0, charged: 0 };
const MAX_SPEED = 160;
const [KEY_COST, KEY_BURST] = [3, 10];

/** @typedef {{at: number, held: number}} Change */

/** @param {number} steps */
const capped = (steps) => Math.max(-2, Math.min(2, steps));

/** Python's rounding, which the server's speeds come from. @param {number} number */
const roundToEven = (number) => (number % 1 === 0.5 ? 2 * Math.round(number / 2) : Math.round(number));

/** How full a meter is at that tick, from 0 to 1. @param {typeof NO_DASH | undefined} dash @param {number} tick */
export function meter(dash, tick) {
  const { until, charged } = dash ?? NO_DASH;
  return Math.min(
    until > Math.max(tick, 0) ? (until - tick) / DASH : 1 - (charged - Math.max(tick, 0)) / (DASH * REFILL),
    1,
  );
}

/** A copy of a head, or for a seat that will come back the head of its next line. */
export class Ahead {
  /** @param {import("./snapshot.js").Arena} arena @param {number} seat
   * @param {{held: number, changes: Change[]}} [own] what the snapshot may not know of our own keys */
  constructor(arena, seat, own) {
    const { status, upcoming, tick } = arena;
    const back = arena.returnOf(seat);
    const { x = 0, y = 0, heading, tick: born } = back ?? {};
    const next = {
      x: x * FINE,
      y: y * FINE,
      heading,
      born,
      steer: 0,
      speed: status.speed,
      width: WIDTHS[2],
      gap: true,
    };
    const line = /** @type {Line} */ (back ? next : arena.lines.get(seat));
    const [state, turns] = [upcoming.held.get(seat), upcoming.turns.get(seat)];
    this.status = status;
    this.tick = tick;
    /** With only the discs that it lays from here on. */
    this.head = Object.assign(new Line(), line, { discs: /** @type {number[]} */ ([]) });
    this.effects = arena.effectsOn(seat);
    if (back) this.effects.push({ power: POWER.ghost, seats: 0, since: back.tick, until: back.tick + RETURN_GHOST });
    this.dash = upcoming.dashes.get(seat) ?? NO_DASH;
    const swaps = this.effects.filter(({ power, since }) => power === POWER.reversed && since < tick).length;
    const seen = line.steer ? (line.steer > 0 === (swaps % 2 === 0) ? 2 : 1) : 0;
    this.held = state?.held ?? own?.held ?? (this.dash.until > Math.max(tick, 0) && !status.square ? BOTH : seen);
    this.rested = state?.rested ?? 0;
    this.changes = [...upcoming.keys.filter((key) => state && key.seat === seat), ...(own?.changes ?? [])];
    /** The sides of the right angles that wait for room. */
    this.queue = turns?.queue.slice() ?? [];
    const began = this.effects.filter(({ power }) => power === POWER.square).map(({ since }) => since + 1);
    /** The tick and the side of the last three right angles. */
    this.turns = turns?.last ?? Array(3).fill([began.length ? Math.min(...began) : 1, 0]);
    this.gap = upcoming.gaps.get(seat) ?? [0, 0];
    this.ghost = false;
    this.outside = !isInside(status, line);
    const saved = this.effects.some(({ power, since }) => power === POWER.ghost && since === tick);
    /** Whether a shield has just taken its crash into a wall. */
    this.bounces = saved && !isOpen(status, line) && !(this.outside && this.count(POWER.wrap));
  }

  hitsWall() {
    return isBlocked(this.status, this.head) || !(this.outside || isInside(this.status, this.head));
  }

  /** @param {number | number[]} powers */
  count(powers) {
    return this.effects.filter(({ power, until }) => until > this.tick && [powers].flat().includes(power)).length;
  }

  /** Nothing moves until the line is born, and presses mean nothing. @param {number} until */
  countDown(until) {
    if (this.tick >= this.head.born) return;
    this.tick = Math.min(until, this.head.born);
    while (this.changes[0]?.at <= this.tick) [{ held: this.held }, ...this.changes] = this.changes;
  }

  step() {
    const { head, status } = this;
    const tick = this.tick + 1;
    if (this.bounces) {
      bounce(status, head);
      this.bounces = this.outside = false;
    }
    head.speed = this.#speed(this.tick);
    head.width = WIDTHS[2 + capped(this.count(POWER.thicker) - this.count(POWER.thinner))];
    if (this.outside) {
      const [low, right, bottom] = room(status, head);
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
    if (status.boost && !status.square) this.#useMeter(tick);
    head.speed = this.#speed(tick);
    head.step();
    this.outside = this.count(POWER.wrap) > 0 && !isInside(status, head);
    this.tick = tick;
  }

  /** @param {number} tick */
  #speed(tick) {
    const pace = roundToEven(this.status.speed * 1.5 ** capped(this.count(POWER.faster) - this.count(POWER.slower)));
    return this.dash.from <= tick && tick < this.dash.until ? Math.min((pace * 3) >> 1, MAX_SPEED) : pace;
  }

  /** Dash while both keys are held. A dash is set to empty the meter, and a release gives the rest back.
   * @param {number} tick */
  #useMeter(tick) {
    const { from, until, charged } = this.dash;
    const left = DASH - Math.floor(Math.max(charged - tick, 0) / REFILL);
    if (tick < until) {
      if (this.held !== BOTH) this.dash = { from, until: tick, charged: tick + (DASH - until + tick) * REFILL };
    } else if (this.held === BOTH && left >= DASH / 4) {
      this.dash = { from: tick, until: tick + left, charged: tick + left + DASH * REFILL };
    }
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
