// The round's tick at any moment, and how far ahead of the snapshots to run for a key to be in time.
// These are tick_clock.py and lead.py in client/, which give the reasons. A test holds the two languages equal.

import { RATE } from "./line.js";

/** Seconds without a snapshot after which the clock stops. */
export const PATIENCE = 0.32;
const WINDOW_SECONDS = 1;
/** How much faster or slower than time the clock runs to mend a small error. */
const SLEW = 0.05;
/** After a pause or a silence it may stand still, or run at twice the speed, for so long. */
const HURRY_SECONDS = 0.5;

const SAFETY = 0.003;
const MOST_LEAD = 0.33;
const SECONDS_KEPT = 10;
const [KEYS_KEPT, KEY_SECONDS] = [100, 30];

export class TickClock {
  /** Whether the server repeats its tick, as in a pause. */ standing = false;
  heard = -Infinity;
  #round = "";
  #tick = 0;
  /** @type {[number, number][]} Each recent arrival less the time of its tick, and the arrival. */ #offsets = [];
  /** When the quickest snapshot of tick 0 would have come. */ #zero = 0;
  #lead = 0;
  #shown = 0;
  #hurryUntil = 0;

  /** Take in a snapshot, and the seconds of lead to aim for. Returns whether time has run on since the last.
   * @param {string} round @param {number} tick @param {number} now @param {number} lead */
  hear(round, tick, now, lead) {
    const same = round === this.#round && tick >= this.#tick;
    const shown = same ? this.read(now).tick : tick + lead * RATE;
    const continues = same && tick > this.#tick && !this.standing && now <= this.heard + PATIENCE;
    if (!continues) [this.#offsets, this.#hurryUntil] = [[], now + HURRY_SECONDS];
    this.#offsets = [...this.#offsets.filter(([, at]) => at >= now - WINDOW_SECONDS), [now - tick / RATE, now]];
    this.standing = same && tick === this.#tick;
    [this.#round, this.#tick, this.heard, this.#lead] = [round, tick, now, lead];
    this.#zero = Math.min(...this.#offsets.map(([offset]) => offset));
    this.#shown = Math.max(shown, tick);
    return continues;
  }

  /** The tick to show, and by how many ticks that is ahead of a snapshot that arrives now with no hold-up.
   * @param {number} now */
  read(now) {
    const passed = Math.min(Math.max(now - this.heard, 0), PATIENCE) * RATE;
    if (this.standing) {
      const tick = Math.max(this.#shown - passed, this.#tick);
      return { tick, lead: tick - this.#tick };
    }
    const due = (this.heard - this.#zero) * RATE;
    const error = due + this.#lead * RATE - this.#shown;
    const slew = this.heard < this.#hurryUntil ? 1 : Math.min(Math.max(SLEW, Math.abs(error) / RATE), 1);
    const tick = this.#shown + passed + Math.sign(error) * Math.min(Math.abs(error), slew * passed);
    return { tick, lead: Math.max(tick - due - passed, 0) };
  }
}

/** A high quantile of recent delays. An average would lose every key that meets a stall. */
export class Lead {
  #stall = 0;
  /** The longest hold-up in each of the last seconds of play, newest first. */ #worst = [0];
  #second = -Infinity;
  #peak = -Infinity;
  #peakAt = -Infinity;
  #last = -Infinity;
  /** @type {[number, number][]} When each key was confirmed, and the lead that it needed. */ #keys = [];
  #forKeys = 0;

  /** @param {number} offset its arrival less the time of its tick @param {number} now @param {boolean} continues */
  snapshot(offset, now, continues) {
    if (offset >= this.#last || !continues) [this.#peak, this.#peakAt] = [offset, now];
    this.#last = offset;
    if (this.#peakAt >= this.#second + 1) {
      this.#second = this.#peakAt;
      this.#worst = [0, ...this.#worst].slice(0, SECONDS_KEPT);
      this.#weigh(now);
    }
    if (this.#peak - offset > this.#worst[0]) {
      this.#worst[0] = this.#peak - offset;
      this.#weigh(now);
    }
  }

  /** A key would have been late with a lead of less than `needed` seconds. @param {number} needed @param {number} now */
  key(needed, now) {
    this.#keys.push([now, needed]);
    if (this.#keys.length > KEYS_KEPT) this.#keys.shift();
    this.#weigh(now);
  }

  /** @param {number} now */
  #weigh(now) {
    this.#stall = [...this.#worst].sort((a, b) => b - a)[this.#worst.length > SECONDS_KEPT / 2 ? 1 : 0];
    const needed = this.#keys.filter(([at]) => at > now - KEY_SECONDS).map(([, seconds]) => seconds);
    this.#forKeys = needed.sort((a, b) => b - a)[2] ?? 0;
  }

  /** A WebSocket loses nothing, so there is no margin for repeated keys. @param {number} roundTrip */
  seconds(roundTrip) {
    return Math.min(Math.max(roundTrip + this.#stall, this.#forKeys) + SAFETY, MOST_LEAD);
  }
}
