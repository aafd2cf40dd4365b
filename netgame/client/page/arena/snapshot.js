// A round as the snapshots give it. docs/protocol.md, "Pages and status".

import { Line } from "./line.js";
import { unpack, viewOf } from "./unpack.js";

/** Where the bins on the coming ticks begin among a status's items, and where its extras are. */
const [UPCOMING, EXTRAS] = [11, 15];
const NONE = new Uint8Array();
const NO_EXTRAS = ["classic", 0, 0, 0, false, 0, [], NONE, NONE, NONE, NONE, NONE];
/** A piece with this bit begins a life. Its start follows the two bytes of its birth. */
const [LIFE, LIFE_START] = [0x80, 2];
const [u8, i8, u16, i16] = /** @type {const} */ (["Uint8", "Int8", "Uint16", "Int16"]);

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

/** The boxes that mirror each other about the arena's centre, each as left, top, right and bottom.
 * @param {Uint8Array} blocks @param {number} width @param {number} height */
function mirrored(blocks, width, height) {
  /** @type {(middle: number, near: number, far: number) => number[][]} */
  const spans = (middle, near, far) =>
    (near ? [-far, near] : [-far]).map((from) => [middle + from, middle + from + (near ? far - near : 2 * far)]);
  return records(blocks, { nearX: u16, nearY: u16, farX: u16, farY: u16 }).flatMap(({ nearX, nearY, farX, farY }) =>
    spans(width >> 1, nearX, farX).flatMap(([left, right]) =>
      spans(height >> 1, nearY, farY).map(([top, bottom]) => [left, top, right, bottom]),
    ),
  );
}

/** @param {any[]} items */
function readStatus(items) {
  const [width, height, wall, fade, ended, crashes, pickups, effects, , square, speed] = items;
  const [mode, limit, rush, , boost, shields, , blocks, hills, gems, returns, gains] = items[EXTRAS] ?? NO_EXTRAS;
  /** @type {Record<"width" | "height" | "wall" | "fade" | "speed" | "limit" | "rush" | "shields", number>} */
  const numbers = { width, height, wall, fade, speed, limit, rush, shields };
  return {
    ...numbers,
    mode: String(mode),
    boost: Boolean(boost),
    obstacles: mirrored(blocks, width, height),
    hills: records(hills, { x: u16, y: u16, radius: u16, since: u16, until: u16 }),
    gems: records(gems, { x: u16, y: u16, worth: u8 }),
    returns: records(returns, { seat: u8, tick: u16, x: u16, y: u16, heading: u16 }),
    gains: records(gains, { seat: u8, tick: u16, points: i8 }),
    square: Boolean(square),
    ended: /** @type {number | null} */ (ended),
    crashes: records(crashes, { seat: "Uint8", tick: "Uint16", x: "Int16", y: "Int16", cause: "Uint8" }),
    pickups: records(pickups, { power: "Uint8", x: "Uint16", y: "Uint16", since: "Uint16" }),
    effects: records(effects, { power: "Uint8", seats: "Uint32", since: "Uint16", until: "Uint16" }),
  };
}

/** What the server already knows of the coming ticks. @param {Uint8Array[]} bins @param {number} tick */
function readUpcoming([held, keys, turns, gaps, , dashes = NONE], tick) {
  /** The tick nearest to the snapshot's that has this low byte. @param {number} low */
  const near = (low) => tick + ((low - tick + 128) & 255) - 128;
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
    dashes: bySeat(records(dashes, { seat: u8, from: u8, length: u8, refill: u8 }), ({ from, length, refill }) => ({
      from: near(from),
      until: near(from) + length,
      charged: near(from) + length + refill,
    })),
  };
}

/** @template {{seat: number}} R @template V @param {R[]} found @param {(record: R) => V} read */
function bySeat(found, read) {
  return new Map(found.map((record) => [record.seat, read(record)]));
}

/** Add a page's pieces to each seat's life. @param {Map<number, Uint8Array>} lives @param {Uint8Array[]} pieces */
function join(lives, pieces) {
  for (const piece of pieces) {
    const seat = piece[0] & 31;
    lives.set(seat, piece[0] & LIFE ? piece : Uint8Array.of(...(lives.get(seat) ?? NONE), ...piece.subarray(1)));
  }
  return lives;
}

/** The lines of one epoch, or of a whole round in which the crashed come back. A line's discs only ever grow. */
export class Arena {
  /** @type {Map<number, Line>} */ #lines = new Map();
  /** @type {Map<Line, number>} How much of each line is from sealed pages. */ #sealedDiscs = new Map();
  /** @type {Uint8Array[]} Sealed pages that have not been traced yet. */ #sealed = [];
  /** @type {[number, number, Uint8Array[], Uint8Array] | null} The live page, until it has been traced. */ #live =
    null;
  /** @type {Map<number, Uint8Array>} What the sealed pages have of each life. */ #sealedLives = new Map();
  tick = 0;
  status = /** @type {ReturnType<typeof readStatus>} */ ({});
  upcoming = /** @type {ReturnType<typeof readUpcoming>} */ ({});

  /** @param {string} round names the server's run, the room and the round @param {number} epoch */
  constructor(round, epoch) {
    this.round = round;
    this.epoch = epoch;
  }

  /** Keep the lines, whose pages are about to come again, packed afresh. @param {number} epoch */
  repack(epoch) {
    [this.epoch, this.#sealed, this.#sealedLives] = [epoch, [], new Map()];
  }

  /** @param {Uint8Array} page @param {boolean} sealed */
  add(page, sealed) {
    if (sealed) return void this.#sealed.push(page);
    const [live] = unpack(page);
    const [items] = unpack(live[3]);
    [this.#live, this.tick] = [live, live[1]];
    this.status = readStatus(items);
    this.upcoming = readUpcoming(items.slice(UPCOMING), this.tick);
  }

  /** By seat. They are traced only when asked for, so a burst of snapshots costs no more than one. */
  get lines() {
    if (this.#live && this.status.limit) this.#traceLives(this.#live[2]);
    else if (this.#live) {
      for (const line of this.#lines.values()) line.discs.length = this.#sealedDiscs.get(line) ?? 0;
      for (const page of this.#sealed.splice(0)) this.#trace(unpack(page)[0]);
      for (const line of this.#lines.values()) this.#sealedDiscs.set(line, line.discs.length);
      this.#trace(this.#live);
    }
    this.#live = null;
    return this.#lines;
  }

  /** @param {[number, number, Uint8Array[], Uint8Array]} page */
  #trace([first, last, lines]) {
    for (const bytes of lines) {
      const line = this.#lines.get(bytes[0]) ?? new Line();
      this.#lines.set(bytes[0], line);
      line.begin(bytes, first);
      line.follow(bytes, this.#stop(bytes[0], last));
    }
  }

  /** @param {Uint8Array[]} pieces those of the live page */
  #traceLives(pieces) {
    for (const page of this.#sealed.splice(0)) join(this.#sealedLives, unpack(page)[0][2]);
    for (const [seat, life] of join(new Map(this.#sealedLives), pieces)) {
      const born = viewOf(life).getUint16(1);
      let line = this.#lines.get(seat);
      if (line?.born !== born) {
        line = Object.assign(new Line(), { born });
        line.begin(life, born, LIFE_START);
        this.#lines.set(seat, line);
      }
      line.follow(life, this.#stop(seat, this.tick));
    }
  }

  /** The tick up to which a seat's line has moved. @param {number} seat @param {number} last */
  #stop(seat, last) {
    return Math.min(last, this.status.ended ?? last, this.crashOf(seat)?.tick ?? last);
  }

  /** @param {number} seat */
  returnOf(seat) {
    return this.status.returns.find((back) => back.seat === seat);
  }

  /** @param {number} seat */
  hasShield(seat) {
    return Boolean((this.status.shields >>> seat) & 1);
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

/** The arena after one of the server's binary messages: the same one, or a new one if its lines begin anew.
 * @param {Arena | null} arena @param {Uint8Array} message */
export function advance(arena, message) {
  for (const [run, room, number, epoch, index, serial, , page] of unpack(message)) {
    const round = `${run} ${room} ${number}`;
    // The first sealed page comes once an epoch, and again whenever the server starts over with this connection.
    const first = serial === 0 && index === 0;
    if (arena?.round !== round) arena = new Arena(round, epoch);
    else if (arena.epoch !== epoch || first) {
      if (arena.status.limit) arena.repack(epoch);
      else arena = new Arena(round, epoch);
    }
    arena.add(page, serial === 0);
  }
  return /** @type {Arena} */ (arena);
}
