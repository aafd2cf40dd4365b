// What lies on top of the lines: power-ups, crashes, heads and places of return. Places and sizes are in the page's pixels.

import { POWERS } from "../art/theme.js";
import { say } from "../state.js";
import { colourOf, markOf } from "../widgets.js";
import { POWER } from "./ahead.js";
import { CIRCLE } from "./line.js";
import { FIELD } from "./trails.js";

/** @typedef {CanvasRenderingContext2D} Pen @typedef {[number, number]} Point */

const [TEXT, BAD, SHIELD] = ["#eaeffc", "#ff6870", "#96e0ff"];
export const GOLD = "#ffce54";
/** The radius from which the ring round our own place of return closes. */
const BEACON = 70;
const BURST_TICKS = 36;
const SPARKS = 14;
const WORD_PLACES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
const TURN = 2 * Math.PI;

/** A disc, or with a width a share of a ring. @param {Pen} pen @param {Point} centre @param {number} radius
 * @param {string} colour */
export function circle(pen, [x, y], radius, colour, width = 0, share = 1) {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, 0), -TURN / 4, TURN * (Math.max(share, 0) - 0.25));
  finish(pen, colour, width);
}

/** A stroke, or for width 0 a filled shape. @param {Pen} pen @param {Point[]} points @param {string} colour */
export function path(pen, points, colour, width = 0) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  finish(pen, colour, width);
}

/** @param {Pen} pen @param {string} colour @param {number} width */
function finish(pen, colour, width) {
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = width;
  if (width) pen.stroke();
  else pen.fill();
}

/** @param {Pen} pen @param {string} text @param {Point} centre @param {string} colour */
export function write(pen, text, [x, y], colour, font = "14px") {
  Object.assign(pen, {
    font: `${font} Game, sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: colour,
  });
  pen.fillText(text, x, y);
}

/** @param {Pen} pen @param {number} power @param {Point} centre @param {number} radius */
function badge(pen, power, [x, y], radius) {
  const { colour, strokes } = POWERS[power];
  circle(pen, [x, y], radius, colour);
  for (const [width, points] of strokes) {
    path(
      pen,
      points.map(([dx, dy]) => [x + dx * radius, y + dy * radius]),
      TEXT,
      width * radius,
    );
  }
}

/** @typedef {{x: number, y: number, w: number, h: number}} Spot round its middle */

/** @param {Spot} a @param {Spot} b */
const overlap = (a, b) => Math.abs(a.x - b.x) < (a.w + b.w) / 2 && Math.abs(a.y - b.y) < (a.h + b.h) / 2;

/** Each word takes the first place round its badge that is free and on the canvas, or else is left out.
 * @param {Pen} pen @param {{power: number, at: Point}[]} lying the oldest first @param {number} radius
 * @param {Point} size the canvas's */
export function pickups(pen, lying, radius, [width, height]) {
  const taken = lying.map(({ at: [x, y] }) => ({ x, y, w: 2 * radius, h: 2 * radius }));
  pen.font = "14px Game, sans-serif";
  for (const { power, at } of lying) {
    badge(pen, power, at, radius);
    const { word, colour } = POWERS[power];
    const [[x, y], w, h] = [at, pen.measureText(word).width + 6, 16];
    if (x < -radius || x > width + radius) continue;
    const spot = WORD_PLACES.map(([across, down]) => {
      const wanted = x + across * (radius + w / 2 + 1);
      return { x: Math.min(Math.max(wanted, w / 2), width - w / 2), y: y + down * (radius + h / 2 + 1), w, h };
    }).find((one) => one.y > h / 2 && one.y < height - h / 2 && !taken.some((other) => overlap(one, other)));
    if (!spot) continue;
    taken.push(spot);
    write(pen, word, [spot.x, spot.y], colour);
  }
}

/** @param {Pen} pen @param {Point} centre @param {string} colour @param {number} age in ticks */
export function crash(pen, [x, y], colour, age) {
  circle(pen, [x, y], 6, FIELD);
  circle(pen, [x, y], 6, colour, 1.5);
  for (const side of [-2.5, 2.5])
    path(
      pen,
      [
        [x - 2.5, y - side],
        [x + 2.5, y + side],
      ],
      TEXT,
      1.5,
    );
  if (age >= BURST_TICKS) return;
  const left = 1 - Math.max(age, 0) / BURST_TICKS;
  for (let spark = 0; spark < SPARKS; spark++) {
    const far = (16 + ((spark * 13) % 26)) * (1 - left ** 3);
    circle(
      pen,
      [x + Math.cos(spark * 2.4) * far, y + Math.sin(spark * 2.4) * far],
      3 * left,
      spark % 3 ? colour : TEXT,
    );
  }
}

/** Places round a head, by how far ahead of it and how far to its right.
 * @param {Point} centre @param {number} heading @returns {(ahead: number, right: number) => Point} */
function around([x, y], heading) {
  const [dx, dy] = [Math.cos((TURN * heading) / CIRCLE), Math.sin((TURN * heading) / CIRCLE)];
  return (ahead, right) => [x + dx * ahead - dy * right, y + dy * ahead + dx * right];
}

/** @param {Pen} pen @param {Point} centre @param {number} heading @param {string} colour */
export function arrow(pen, centre, heading, colour) {
  const near = around(centre, heading);
  path(pen, [near(11, 0), near(20, 0)], colour, 2.5);
  path(pen, [near(27, 0), near(18, 5.5), near(18, -5.5)], colour);
}

/** The plate that says which head is ours, behind it.
 * @param {Pen} pen @param {Point} centre @param {number} heading @param {Net.SeatInfo} seat @param {number} far */
function plate(pen, centre, heading, seat, far) {
  const half = 22 + 4 * Math.sign(seat.team);
  const x = Math.min(Math.max(centre[0], half + 10), pen.canvas.clientWidth - half - 10);
  const y = centre[1] + (heading > 0 && heading < CIRCLE / 2 ? -far : far);
  path(
    pen,
    [
      [x - half, y],
      [x + half, y],
    ],
    colourOf(seat),
    20,
  );
  write(pen, `${markOf(seat)} ${say("you")}`, [x, y + 1], FIELD, "bold 14px");
}

/** Where someone will come back. Our own place has a ring that closes on it, and dots that lead there from the crash.
 * @param {Pen} pen @param {Point} centre @param {number} heading @param {Net.SeatInfo} seat
 * @param {{from: Point, wait: number} | null} own `wait` is the share of the wait that is left */
export function beacon(pen, centre, heading, seat, own) {
  circle(pen, centre, 10, colourOf(seat), 2);
  if (!own) return write(pen, markOf(seat), centre, colourOf(seat));
  pen.setLineDash([0.1, 14]);
  path(pen, [centre, own.from], TEXT, 3.5);
  pen.setLineDash([]);
  circle(pen, centre, 10 + BEACON * Math.min(own.wait, 1), TEXT, 3);
  arrow(pen, centre, heading, colourOf(seat));
  plate(pen, centre, heading, seat, 30);
}

/** Points that have just been won or lost, rising.
 * @param {Pen} pen @param {Point} centre @param {number} points @param {number} age in ticks @param {boolean} mine */
export function gain(pen, [x, y], points, age, mine) {
  const [text, size] = [`${points > 0 ? "+" : "−"}${Math.abs(points)}`, mine ? 24 : 14];
  write(
    pen,
    text,
    [x, Math.max(y - size - 8 - age / 2, size / 2)],
    points > 0 ? GOLD : BAD,
    mine ? "bold 24px" : "bold 14px",
  );
}

/**
 * @typedef {object} About
 * @property {boolean} mine
 * @property {boolean} starting
 * @property {boolean} back whether it has only just come back
 * @property {boolean} shield
 * @property {boolean} fast
 * @property {number | null} meter how full it is, if it is to be shown
 * @property {{power: number, left: number}[]} effects
 */

/** @param {Pen} pen @param {Point} centre @param {number} heading @param {number} radius @param {Net.SeatInfo} seat
 * @param {About} about */
export function head(pen, centre, heading, radius, seat, { mine, starting, back, shield, fast, meter, effects }) {
  const [colour, near] = [colourOf(seat), around(centre, heading)];
  const ghost = effects.some(({ power }) => power === POWER.ghost);
  if (fast) path(pen, [near(-12, 7), near(5, 0), near(-12, -7)], TEXT, 1.5);
  circle(pen, centre, radius + (ghost ? 2.5 : 1.5), colour);
  circle(pen, centre, radius, ghost ? FIELD : TEXT);
  let reach = radius + 5.5;
  if (shield) {
    const corners = [0, 1, 2, 3, 4, 5, 6].map((corner) =>
      around(centre, (CIRCLE * (corner + 0.5)) / 6)(reach + 1.5, 0),
    );
    path(pen, corners, SHIELD, 2);
    reach += 5;
  }
  // A colour that is shared does not say which head is ours.
  if (mine) circle(pen, centre, reach, TEXT, seat.team ? 2.6 : 1.2);
  const rings = effects.map(({ power, left }) => ({ left, paint: POWERS[power].colour }));
  if (meter !== null) rings.unshift({ left: meter, paint: meter >= 1 ? "#48e2cc" : "#94a0c4" });
  for (const { left, paint } of rings) {
    reach += 3.5;
    circle(pen, centre, reach, paint, 2.4, left);
  }
  const label = markOf(seat);
  const beside = near(0, -(reach + 2.5 + 3 * label.length));
  // A red ring alone does not say that one's keys are swapped. Two swaps cancel.
  const swapped = mine && effects.filter(({ power }) => power === POWER.reversed).length % 2;
  if (swapped) return write(pen, "⇄", beside, BAD, "bold 22px");
  // A ghost has no line that shows its course.
  if (starting || (mine && ghost)) arrow(pen, centre, heading, colour);
  if (mine && (starting || back)) return plate(pen, centre, heading, seat, reach + 13);
  const behind = /** @type {Point} */ ([centre[0], centre[1] + (near(1, 0)[1] > centre[1] ? -20 : 20)]);
  write(pen, label, starting ? behind : beside, colour, mine && seat.team ? "bold 16px" : "14px");
}
