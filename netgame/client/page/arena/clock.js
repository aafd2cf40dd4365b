// The round's tick at any moment, from when the snapshots arrive, and far enough ahead for a key to be in time.

import { RATE } from "./line.js";

/** Seconds without a snapshot after which the picture stops. */
export const PATIENCE = 0.32;
const MOST_LEAD = 0.33;
const SAFETY = 0.004;
const SECONDS_KEPT = 10;
/** How much faster or slower than time the clock runs to mend a small error. */
const SLEW = 0.05;

export class Clock {
  /** Whether the server repeats its tick, as in a pause. */ standing = false;
  heard = -Infinity;
  #round = "";
  #tick = 0;
  /** @type {[number, number][]} Each arrival of the last second, and that less the time of its tick. */ #arrivals = [];
  /** When the quickest snapshot of tick 0 would have come. */ #zero = 0;
  /** @type {Map<number, number>} The longest hold-up in each of the last seconds of play. */ #worst = new Map();
  /** Seconds there and back, with the stalls that keep coming. */ lead = 0;
  #shown = 0;
  #shownAt = 0;

  /** @param {string} round @param {number} tick @param {number} now
   * @param {number | null} roundTrip in seconds, or null for someone who does not steer */
  hear(round, tick, now, roundTrip) {
    const same = round === this.#round;
    const continues = same && tick > this.#tick && !this.standing && now - this.heard < 1;
    const offset = now - tick / RATE;
    this.#arrivals = [...this.#arrivals.filter(([at]) => continues && at > now - 1), [now, offset]];
    this.#zero = Math.min(...this.#arrivals.map(([, each]) => each));
    this.lead =
      roundTrip === null ? 0 : Math.min(roundTrip + this.#stall(now, offset - this.#zero) + SAFETY, MOST_LEAD);
    this.standing = same && tick === this.#tick;
    if (!same) [this.#shown, this.#shownAt] = [tick + this.lead * RATE, now];
    [this.#round, this.#tick, this.heard] = [round, tick, now];
  }

  /** A high quantile of the hold-ups, since an average would lose every key that meets one.
   * @param {number} now @param {number} holdUp */
  #stall(now, holdUp) {
    const second = Math.floor(now);
    this.#worst.set(second, Math.max(this.#worst.get(second) ?? 0, holdUp));
    if (this.#worst.size > SECONDS_KEPT) this.#worst.delete(Math.min(...this.#worst.keys()));
    const worst = [...this.#worst.values()].sort((a, b) => b - a);
    return worst[worst.length > SECONDS_KEPT / 2 ? 1 : 0];
  }

  /** @param {number} now */
  read(now) {
    const until = Math.min(now, this.heard + PATIENCE);
    const passed = Math.max(until - this.#shownAt, 0) * RATE;
    const error = (until - this.#zero + this.lead) * RATE - (this.#shown + passed);
    const mended = Math.min(Math.abs(error), passed * Math.min(Math.max(SLEW, Math.abs(error) / 30), 1));
    const shown = this.standing ? this.#shown - passed : this.#shown + passed + Math.sign(error) * mended;
    this.#shown = Math.max(Math.min(shown, this.#tick + (PATIENCE + MOST_LEAD) * RATE), this.#tick);
    this.#shownAt = now;
    return this.#shown;
  }
}
