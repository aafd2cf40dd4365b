// A line: a pen that moves in integers, and the discs that it has laid. docs/protocol.md, "Rebuilding a line".

import { viewOf } from "./unpack.js";

export const RATE = 60;
export const FINE = 4096;
export const CIRCLE = 4096;
export const QUARTER = CIRCLE / 4;
const BIAS = 64 * FINE;
const START_BYTES = 11;
/** The byte of a wait of no ticks, which the ticks and a new speed follow. */
const DASH = 6 << 5;
const [RIGHT, GAP, QUARTER_LEFT, QUARTER_RIGHT, WAIT, RESET] = [2, 3, 4, 5, 6, 7];

/** @param {(angle: number) => number} wave */
const table = (wave) =>
  Int16Array.from({ length: CIRCLE }, (_, h) => Math.round(256 * wave((2 * Math.PI * h) / CIRCLE)));
export const [COS, SIN] = [table(Math.cos), table(Math.sin)];

export class Line {
  x = 0;
  y = 0;
  heading = 0;
  steer = 0;
  gap = false;
  speed = 1;
  width = 1;
  /** The tick after which it began. Where the crashed come back, it tells a seat's line from its last. */
  born = 0;
  /** How far its bytes have been followed: the offset, the tick of the last corner, and the tick. */
  #read = [0, 0, 0];
  /** @type {number[]} The x, y and width of each disc, one after another. */
  discs = [];

  /** @param {number} by */
  turn(by) {
    this.heading = (this.heading + by) & (CIRCLE - 1);
  }

  step() {
    const { speed, width } = this;
    this.turn(this.steer * ((speed * 29 + 16) >> 5));
    const [dx, dy] = [COS[this.heading] * speed, SIN[this.heading] * speed];
    const parts = this.gap ? 0 : Math.ceil(speed / (8 * width));
    for (let part = 1; part <= parts; part++) {
      this.discs.push(this.x + Math.trunc((dx * part) / parts), this.y + Math.trunc((dy * part) / parts), width);
    }
    this.x += dx;
    this.y += dy;
  }

  /** @param {Uint8Array} start */
  #place(start) {
    const [high, low] = [viewOf(start).getUint32(1), viewOf(start).getUint32(5)];
    this.x = ((high >>> 7) & 0xffffff) - BIAS;
    this.y = (((high & 0x7f) << 17) | (low >>> 15)) - BIAS;
    this.heading = (low >>> 3) & 0xfff;
    this.steer = ((low >>> 1) & 3) - 1;
    this.gap = Boolean(low & 1);
    [this.speed, this.width] = [start[9], start[10]];
  }

  /** Put the pen at a start. @param {Uint8Array} bytes @param {number} first its tick @param {number} offset */
  begin(bytes, first, offset = 0) {
    this.#place(bytes.subarray(offset));
    this.#read = [offset + START_BYTES, first, first];
  }

  /** Move on along those bytes, which may have grown since. @param {Uint8Array} bytes @param {number} stop */
  follow(bytes, stop) {
    let [offset, last, tick] = this.#read;
    for (; offset < bytes.length; offset++) {
      const [kind, count, dashes] = [bytes[offset] >> 5, bytes[offset] & 31, bytes[offset] === DASH];
      const corner = last + (dashes ? bytes[offset + 1] : kind === WAIT ? 32 * count : count);
      if (corner >= stop) break;
      for (last = corner; tick < corner; tick++) this.step();
      if (dashes) {
        offset += 2;
        this.speed = bytes[offset];
      } else if (kind <= RIGHT) this.steer = kind - 1;
      else if (kind === GAP) this.gap = !this.gap;
      else if (kind === QUARTER_LEFT) this.turn(-QUARTER);
      else if (kind === QUARTER_RIGHT) this.turn(QUARTER);
      else if (kind === RESET) {
        this.#place(bytes.subarray(offset + 1));
        offset += START_BYTES;
      }
    }
    for (; tick < stop; tick++) this.step();
    this.#read = [offset, last, tick];
  }
}
