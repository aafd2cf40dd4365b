// The lines, on a layer that is kept between frames. It is added to, and mended where a line has gone.

import { FINE } from "./line.js";

export const FIELD = "#04060f";
const GLOW = 5;
/** Units from the middle of the widest line to beyond its glow. */
const REACH = 18;

/** Stroke discs as a line, from the one at `from` up to that at `to`, in units.
 * @param {CanvasRenderingContext2D} pen @param {number[]} discs @param {number} from */
function stroke(pen, discs, from, wider = 0, to = discs.length) {
  pen.lineCap = pen.lineJoin = "round";
  for (let at = from; at < to; ) {
    const width = discs[at + 2];
    pen.beginPath();
    for (const first = at; at < to && discs[at + 2] === width; at += 3) {
      const joined = Math.hypot(discs[at] - discs[at - 3], discs[at + 1] - discs[at - 2]) <= width * FINE;
      const start = joined ? at - 3 : at;
      if (!joined || at === first) pen.moveTo(discs[start] / FINE - 0.01, discs[start + 1] / FINE);
      pen.lineTo(discs[at] / FINE, discs[at + 1] / FINE);
    }
    pen.lineWidth = width + wider;
    pen.stroke();
  }
}

/** A colour as it shows through the dark. Opaque, so that strokes which overlap leave no beads. @param {string} colour */
function dimmed(colour) {
  const parts = [1, 3, 5].map((at) => Math.round(5 + 0.17 * Number.parseInt(colour.slice(at, at + 2), 16)));
  return `rgb(${parts.join()})`;
}

/** The part of a line that no snapshot has confirmed, joined to the rest. It never goes onto the layer.
 * @param {CanvasRenderingContext2D} pen @param {number[]} known @param {number[]} guessed @param {string} colour */
export function drawTip(pen, known, guessed, colour) {
  const discs = [...known.slice(-3), ...guessed];
  pen.strokeStyle = `${colour}2b`;
  stroke(pen, guessed, 0, GLOW);
  pen.strokeStyle = colour;
  stroke(pen, discs, 0);
}

/** A thin trace of a line that has just stopped being deadly.
 * @param {CanvasRenderingContext2D} pen @param {number[]} discs @param {string} colour @param {number} share of its time */
export function drawAfterglow(pen, discs, colour, share) {
  Object.assign(pen, { strokeStyle: colour, globalAlpha: 0.6 * (1 - share) });
  stroke(pen, discs, 0, 2.5 - discs[2]);
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} discs @param {string} colour @param {number} from */
function glowing(pen, discs, colour, from, to = discs.length) {
  Object.assign(pen, { globalCompositeOperation: "destination-over", strokeStyle: dimmed(colour) });
  stroke(pen, discs, from, GLOW, to);
  Object.assign(pen, { globalCompositeOperation: "source-over", strokeStyle: colour });
  stroke(pen, discs, from, 0, to);
}

/** The least x and y of some discs, and the greatest. @param {number[]} discs */
function bounds(discs) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < discs.length; at += 3) {
    [left, right] = [Math.min(left, discs[at]), Math.max(right, discs[at])];
    [top, bottom] = [Math.min(top, discs[at + 1]), Math.max(bottom, discs[at + 1])];
  }
  return [left, top, right, bottom];
}

export class Trails {
  canvas = document.createElement("canvas");
  /** @type {Map<import("./line.js").Line, {colour: string, count: number}>} What is on the layer. */ #drawn =
    new Map();
  /** @type {unknown[]} */ #madeFor = [];

  /** @param {import("./snapshot.js").Arena} arena @param {number} scale pixels to the unit
   * @param {(seat: number) => string} colourOf */
  update(arena, scale, colourOf) {
    if (arena !== this.#madeFor[0] || scale !== this.#madeFor[1]) {
      this.#madeFor = [arena, scale];
      this.#drawn.clear();
      this.canvas.width = Math.ceil(arena.status.width * scale);
      this.canvas.height = Math.ceil(arena.status.height * scale);
    }
    const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    const deadly = [...arena.lines].filter(([seat]) => !arena.hasFaded(seat));
    const shown = new Map(deadly.map(([seat, line]) => [line, colourOf(seat)]));
    for (const [line, { colour }] of this.#drawn) {
      if (shown.get(line) === colour) continue;
      this.#drawn.delete(line);
      if (line.discs.length) this.#mend(pen, bounds(line.discs), scale);
    }
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    for (const [line, colour] of shown) {
      glowing(pen, line.discs, colour, this.#drawn.get(line)?.count ?? 0);
      this.#drawn.set(line, { colour, count: line.discs.length });
    }
  }

  /** Clear the layer round a box of fine places, and draw there what is left.
   * @param {CanvasRenderingContext2D} pen @param {number[]} box @param {number} scale */
  #mend(pen, box, scale) {
    /** @param {number} by */
    const grown = (by) => box.map((edge, side) => edge + (side < 2 ? -by : by) * FINE);
    const [x, y, farX, farY] = grown(REACH).map((edge) => Math.round((edge / FINE) * scale));
    const [left, top, right, bottom] = grown(2 * REACH);
    pen.save();
    pen.resetTransform();
    pen.clearRect(x, y, farX - x, farY - y);
    pen.beginPath();
    pen.rect(x, y, farX - x, farY - y);
    pen.clip();
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    for (const [{ discs }, { colour, count }] of this.#drawn) {
      for (let at = 0; at < count; at += 3) {
        const from = at;
        while (at < count && left < discs[at] && discs[at] < right && top < discs[at + 1] && discs[at + 1] < bottom)
          at += 3;
        if (at > from) glowing(pen, discs, colour, from, at);
      }
    }
    pen.restore();
  }
}
