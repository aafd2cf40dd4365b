// A round as the snapshots give it. docs/protocol.md, "Pages and status".

import { Line } from "./line.js";
import { unpack, viewOf } from "./unpack.js";

const STATUS_ITEMS = 11;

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

/** @param {any[]} items */
function readStatus([width, height, wall, fade, ended, crashes, pickups, effects, , square, speed]) {
  return {
    .../** @type {Record<"width" | "height" | "wall" | "fade" | "speed", number>} */ ({
      width,
      height,
      wall,
      fade,
      speed,
    }),
    square: Boolean(square),
    ended: /** @type {number | null} */ (ended),
    crashes: records(crashes, { seat: "Uint8", tick: "Uint16", x: "Int16", y: "Int16", cause: "Uint8" }),
    pickups: records(pickups, { power: "Uint8", x: "Uint16", y: "Uint16", since: "Uint16" }),
    effects: records(effects, { power: "Uint8", seats: "Uint32", since: "Uint16", until: "Uint16" }),
  };
}

/** What the server already knows of the coming ticks. @param {Uint8Array[]} bins @param {number} tick */
function readUpcoming([held, keys, turns, gaps], tick) {
  /** The tick nearest to the snapshot's that has this low byte. @param {number} low */
  const near = (low) => tick + ((low - tick + 128) & 255) - 128;
  const [u8, i8, i16] = /** @type {const} */ (["Uint8", "Int8", "Int16"]);
  const sides = { first: i8, second: i8, a: i8, b: i8, c: i8 };
  return {
    held: bySeat(records(held, { seat: u8, held: u8, named: u8, heard: u8, rested: u8 }), (state) => ({
      held: state.held,
      named: near(state.named),
      heard: near(state.heard),
      rested: near(state.rested),
    })),
    keys: records(keys, { seat: u8, at: u8, held: u8 }).map((key) => ({ ...key, at: near(key.at) })),
    turns: bySeat(records(turns, { seat: u8, legAt: i16, firstAt: i16, secondAt: i16, ...sides }), (turn) => ({
      last: [
        [turn.legAt, 0],
        [turn.firstAt, turn.first],
        [turn.secondAt, turn.second],
      ],
      queue: [turn.a, turn.b, turn.c].filter(Boolean),
    })),
    gaps: bySeat(records(gaps, { seat: u8, from: u8, length: u8 }), (gap) => [
      near(gap.from),
      near(gap.from) + gap.length,
    ]),
  };
}

/** @template {{seat: number}} R @template V @param {R[]} found @param {(record: R) => V} read */
function bySeat(found, read) {
  return new Map(found.map((record) => [record.seat, read(record)]));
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
  upcoming = /** @type {ReturnType<typeof readUpcoming>} */ ({});

  /** @param {string} round names the server's run, the room and the round @param {number} epoch */
  constructor(round, epoch) {
    this.round = round;
    this.epoch = epoch;
  }

  /** @param {Uint8Array} page @param {boolean} sealed */
  add(page, sealed) {
    if (sealed) return void this.#sealed.push(page);
    const [live] = unpack(page);
    const [items] = unpack(live[3]);
    [this.#live, this.tick] = [live, live[1]];
    this.status = readStatus(items);
    this.upcoming = readUpcoming(items.slice(STATUS_ITEMS), this.tick);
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
