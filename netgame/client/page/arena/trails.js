// The lines, on a layer that is kept between frames and only added to.

import { FINE } from "./line.js";

export const FIELD = "#04060f";
const GLOW = 5;

/** Stroke discs as a line, from the one at `from` on, in units.
 * @param {CanvasRenderingContext2D} pen @param {number[]} discs @param {number} from @param {number} [wider] */
function stroke(pen, discs, from, wider = 0) {
  pen.lineCap = pen.lineJoin = "round";
  for (let at = from; at < discs.length; ) {
    const width = discs[at + 2];
    pen.beginPath();
    for (const first = at; discs[at + 2] === width; at += 3) {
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

export class Trails {
  canvas = document.createElement("canvas");
  /** @type {Map<number, number>} How much of each seat's line is on the layer. */ #drawn = new Map();
  /** @type {unknown[]} */ #madeFor = [];

  /** @param {import("./snapshot.js").Arena} arena @param {number} scale pixels to the unit
   * @param {(seat: number) => string} colourOf */
  update(arena, scale, colourOf) {
    const shown = [...arena.lines].filter(([seat]) => !arena.hasFaded(seat));
    const madeFor = [arena, scale, shown.map(([seat]) => colourOf(seat)).join()];
    if (madeFor.some((part, index) => part !== this.#madeFor[index])) {
      this.#madeFor = madeFor;
      this.#drawn.clear();
      this.canvas.width = Math.ceil(arena.status.width * scale);
      this.canvas.height = Math.ceil(arena.status.height * scale);
    }
    const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    for (const [seat, { discs }] of shown) {
      const from = this.#drawn.get(seat) ?? 0;
      this.#drawn.set(seat, discs.length);
      pen.globalCompositeOperation = "destination-over";
      pen.strokeStyle = dimmed(colourOf(seat));
      stroke(pen, discs, from, GLOW);
      pen.globalCompositeOperation = "source-over";
      pen.strokeStyle = colourOf(seat);
      stroke(pen, discs, from);
    }
  }
}
