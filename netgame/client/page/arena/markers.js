// What lies on top of the lines: power-ups, crashes and heads. Places and sizes are in the page's pixels.

import { POWERS } from "../art/theme.js";
import { say } from "../state.js";
import { colourOf, markOf } from "../widgets.js";
import { POWER } from "./ahead.js";
import { CIRCLE } from "./line.js";
import { FIELD } from "./trails.js";

/** @typedef {CanvasRenderingContext2D} Pen @typedef {[number, number]} Point */

const TEXT = "#eaeffc";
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
function path(pen, points, colour, width = 0) {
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

/**
 * @param {Pen} pen @param {Point} centre @param {number} heading @param {number} radius @param {Net.SeatInfo} seat
 * @param {{mine: boolean, starting: boolean, effects: {power: number, left: number}[]}} about
 */
export function head(pen, centre, heading, radius, seat, { mine, starting, effects }) {
  const [colour, near] = [colourOf(seat), around(centre, heading)];
  circle(pen, centre, radius + 1.5, colour);
  circle(pen, centre, radius, TEXT);
  // A colour that is shared does not say which head is ours.
  if (mine) circle(pen, centre, radius + 5.5, TEXT, seat.team ? 2.6 : 1.2);
  effects.forEach(({ power, left }, index) => {
    circle(pen, centre, radius + 9 + 3.5 * index, POWERS[power].colour, 2.4, left);
  });
  const label = markOf(seat);
  const beside = near(0, -(radius + 8 + 3 * label.length + 3.5 * effects.length));
  // A red ring alone does not say that one's keys are swapped. Two swaps cancel.
  const swapped = mine && effects.filter(({ power }) => power === POWER.reversed).length % 2;
  if (swapped) return write(pen, "⇄", beside, "#ff6870", "bold 22px");
  if (!starting) return write(pen, label, beside, colour, mine && seat.team ? "bold 16px" : "14px");
  path(pen, [near(11, 0), near(20, 0)], colour, 2.5);
  path(pen, [near(27, 0), near(18, 5.5), near(18, -5.5)], colour);
  const [x, y] = [centre[0], centre[1] + (near(1, 0)[1] > centre[1] ? -20 : 20)];
  if (!mine) return write(pen, label, [x, y], colour);
  path(
    pen,
    [
      [x - 22 - 4 * Math.sign(seat.team), y],
      [x + 22 + 4 * Math.sign(seat.team), y],
    ],
    colour,
    20,
  );
  write(pen, `${label} ${say("you")}`, [x, y + 1], FIELD, "bold 14px");
}
