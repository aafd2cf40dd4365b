// What stops a head besides lines. It is `Status` in netgame/games/arena/status.py, and `bounce` in places.py.

import { CIRCLE, COS, FINE, QUARTER, SIN } from "./line.js";

/** @typedef {import("./snapshot.js").Arena["status"]} Status @typedef {{x: number, y: number, width: number}} Disc */

const PROBE = 12;

/** The least x or y, the greatest x and the greatest y at which a head is clear of the walls.
 * @param {Status} status @param {Disc} head */
export function room(status, { width }) {
  const low = (status.wall + width / 2) * FINE;
  return [low, status.width * FINE - low, status.height * FINE - low];
}

/** @param {Status} status @param {Disc} head */
export function isInside(status, head) {
  const [low, right, bottom] = room(status, head);
  return low <= head.x && head.x <= right && low <= head.y && head.y <= bottom;
}

/** Whether a head touches an obstacle. @param {Status} status @param {Disc} head */
export function isBlocked(status, { x, y, width }) {
  return status.obstacles.some(([left, top, right, bottom]) => {
    const dx = Math.max(left * FINE - x, x - right * FINE, 0);
    const dy = Math.max(top * FINE - y, y - bottom * FINE, 0);
    return dx * dx + dy * dy < ((width * FINE) / 2) ** 2;
  });
}

/** @param {Status} status @param {Disc} head */
export const isOpen = (status, head) => isInside(status, head) && !isBlocked(status, head);

/** Take a head that a shield has saved back out of the wall, and turn it the least that frees its way.
 * @param {Status} status @param {import("./line.js").Line} head */
export function bounce(status, head) {
  const [back, [low, right, bottom], spare] = [head.speed + 32, room(status, head), 2 * FINE];
  const x = Math.min(Math.max(head.x - COS[head.heading] * back, low + spare), right - spare);
  const y = Math.min(Math.max(head.y - SIN[head.heading] * back, low + spare), bottom - spare);
  const turns = status.square ? [QUARTER] : [2, 3, 4, 5, 6, 7].map((sixteenths) => (sixteenths * CIRCLE) / 16);
  for (const units of [240, 60]) {
    for (const heading of turns.flatMap((turn) => [turn, -turn]).map((turn) => (head.heading + turn) & (CIRCLE - 1))) {
      const way = Array.from({ length: units / PROBE + 1 }, (_, point) => point * PROBE * 16);
      const { width } = head;
      if (way.every((far) => isOpen(status, { x: x + COS[heading] * far, y: y + SIN[heading] * far, width }))) {
        Object.assign(head, { x, y, heading });
        return;
      }
    }
  }
}
