// A round as the snapshots give it. docs/protocol.md, "Pages and status".

import { Line } from "./line.js";
import { unpack, viewOf } from "./unpack.js";

/** The records in a bin, each as an object.
 * @template {string} Name
 * @param {Uint8Array} bytes @param {Record<Name, "Uint8" | "Int8" | "Uint16" | "Int16" | "Uint32">} layout */
function records(bytes, layout) {
  const view = viewOf(bytes);
  const found = [];
  for (let offset = 0; offset < bytes.length; ) {
    const record = /** @type {Record<Name, number>} */ ({});
    for (const name in layout) {
      record[name] = view[`get${layout[name]}`](offset);
      offset += Number(layout[name].replace(/\D+/, "")) / 8;
    }
    found.push(record);
  }
  return found;
}

/** @param {Uint8Array} bytes */
function readStatus(bytes) {
  const [[width, height, wall, fade, ended, crashes, pickups, effects]] = unpack(bytes);
  return {
    .../** @type {{width: number, height: number, wall: number, fade: number}} */ ({ width, height, wall, fade }),
    ended: /** @type {number | null} */ (ended),
    crashes: records(crashes, { seat: "Uint8", tick: "Uint16", x: "Int16", y: "Int16", cause: "Uint8" }),
    pickups: records(pickups, { power: "Uint8", x: "Uint16", y: "Uint16", since: "Uint16" }),
    effects: records(effects, { power: "Uint8", seats: "Uint32", since: "Uint16", until: "Uint16" }),
  };
}

/** The lines of one epoch. Their discs only ever grow. */
export class Arena {
  /** @type {Map<number, Line>} */ #lines = new Map();
  /** @type {Map<Line, number>} How much of each line is from sealed pages. */ #sealedDiscs = new Map();
  /** @type {Uint8Array[]} Sealed pages that have not been traced yet. */ #sealed = [];
  /** @type {[number, number, Uint8Array[], Uint8Array] | null} The live page, until it has been traced. */ #live =
    null;
  tick = 0;
  status = /** @type {ReturnType<typeof readStatus>} */ ({});

  /** @param {string} round names the server's run, the room and the round @param {number} epoch */
  constructor(round, epoch) {
    this.round = round;
    this.epoch = epoch;
  }

  /** @param {Uint8Array} page @param {boolean} sealed */
  add(page, sealed) {
    if (sealed) return void this.#sealed.push(page);
    const [live] = unpack(page);
    [this.#live, this.tick, this.status] = [live, live[1], readStatus(live[3])];
  }

  /** By seat. They are traced only when asked for, so a burst of snapshots costs no more than one. */
  get lines() {
    if (this.#live) {
      for (const line of this.#lines.values()) line.discs.length = this.#sealedDiscs.get(line) ?? 0;
      for (const page of this.#sealed.splice(0)) this.#trace(unpack(page)[0]);
      for (const line of this.#lines.values()) this.#sealedDiscs.set(line, line.discs.length);
      this.#trace(this.#live);
      this.#live = null;
    }
    return this.#lines;
  }

  /** @param {[number, number, Uint8Array[], Uint8Array]} page */
  #trace([first, last, lines]) {
    for (const bytes of lines) {
      const line = this.#lines.get(bytes[0]) ?? new Line();
      this.#lines.set(bytes[0], line);
      line.trace(bytes, first, Math.min(last, this.status.ended ?? last, this.crashOf(bytes[0])?.tick ?? last));
    }
  }

  /** @param {number} seat */
  crashOf(seat) {
    return this.status.crashes.find((crash) => crash.seat === seat);
  }

  /** Whether a seat's line is neither drawn nor deadly any more. @param {number} seat */
  hasFaded(seat) {
    return this.status.fade > 0 && this.tick >= (this.crashOf(seat)?.tick ?? Infinity) + this.status.fade;
  }

  /** @param {number} seat */
  effectsOn(seat) {
    return this.status.effects.filter((effect) => (effect.seats >>> seat) & 1);
  }
}

/** The arena after one of the server's binary messages: the same one, or a new one for a new epoch.
 * @param {Arena | null} arena @param {Uint8Array} message */
export function advance(arena, message) {
  for (const [run, room, number, epoch, index, serial, , page] of unpack(message)) {
    const round = `${run} ${room} ${number}`;
    // The first sealed page comes once an epoch, and again whenever the server starts over with this connection.
    const first = serial === 0 && index === 0;
    if (arena?.round !== round || arena.epoch !== epoch || first) arena = new Arena(round, epoch);
    arena.add(page, serial === 0);
  }
  return /** @type {Arena} */ (arena);
}
