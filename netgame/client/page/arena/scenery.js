// What is painted on the ground, under the lines: obstacles, hills and gems in units, and the round's clock in pixels.

import { GEM_FACETS, GEMS } from "../art/theme.js";
import { RATE } from "./line.js";
import { circle, GOLD, path, write } from "./markers.js";

/** @typedef {CanvasRenderingContext2D} Pen @typedef {import("./snapshot.js").Arena} Arena */
/** @typedef {import("./markers.js").Point} Point */

export const BORDER = "#3d8292";
const GEM_RADIUS = 14;
const BEADS = 20;
const LAST_SECONDS = 5;

/** @param {Pen} pen @param {Arena["status"]} status @param {number} rim the width of their edges */
export function obstacles(pen, status, rim) {
  for (const inset of [0, rim]) {
    pen.fillStyle = inset ? "#1b3843" : BORDER;
    for (const [left, top, right, bottom] of status.obstacles)
      pen.fillRect(left + inset, top + inset, right - left - 2 * inset, bottom - top - 2 * inset);
  }
}

/** The next hill is a dotted ring. The one that counts is filled, and its beads go out as its time runs.
 * @param {Pen} pen @param {Arena} arena */
export function hills(pen, { status, tick }) {
  status.hills.forEach(({ x, y, radius, until }, isNext) => {
    const [dot, places] = [Math.max(radius / 36, 4), isNext ? 2 * BEADS : BEADS];
    if (!isNext) {
      circle(pen, [x, y], radius, "#252018");
      circle(pen, [x, y], radius - dot / 3, "#8e7435", dot / 1.5);
    }
    const far = isNext ? radius : radius - 4 * dot;
    const lit = isNext ? places : Math.min(Math.ceil((until - Math.max(tick, 0)) / (RATE / 2)), BEADS);
    for (let place = 0; place < lit; place++) {
      const angle = (2 * Math.PI * place) / places;
      circle(pen, [x + far * Math.sin(angle), y - far * Math.cos(angle)], dot, isNext ? "#b4923f" : "#826a32");
    }
  });
}

/** @param {Pen} pen @param {Arena["status"]} status */
export function gems(pen, status) {
  for (const { x, y, worth } of status.gems) {
    const grade = Math.min(Math.max(worth, 1), GEMS.length) - 1;
    const radius = GEM_RADIUS * (1.25 + grade / 4);
    GEM_FACETS.forEach((points, facet) => {
      const corners = points.map(([dx, dy]) => /** @type {Point} */ ([x + dx * radius, y + dy * radius]));
      path(pen, corners, GEMS[grade][facet]);
    });
  }
}

/** The round's time left, such as "0:42", or nothing in a round without a limit. @param {Arena} arena */
export function clockText({ status, tick }) {
  if (!status.limit) return "";
  const seconds = Math.ceil((status.limit - Math.max(status.ended ?? tick, 0)) / RATE);
  const doubled = status.rush > 0 && tick >= status.rush;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${doubled ? "  ×2" : ""}`;
}

/** @param {Pen} pen @param {Arena} arena @param {number} top where the field begins on the canvas */
export function clock(pen, arena, top) {
  const [{ clientWidth, clientHeight }, { limit, rush, ended }] = [pen.canvas, arena.status];
  const colour = arena.tick >= rush ? `${GOLD}b0` : "#94a0c4a0";
  write(pen, clockText(arena), [clientWidth / 2, Math.max(top, 0) + 18], colour, "bold 22px");
  const seconds = Math.ceil((limit - arena.tick) / RATE);
  if (limit && ended === null && seconds <= LAST_SECONDS)
    write(pen, String(seconds), [clientWidth / 2, clientHeight / 2], `${GOLD}40`, "bold 110px");
}
