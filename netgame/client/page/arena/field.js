// The arena's canvas: where the view stands, and a whole frame for each refresh of the screen.

import { mySeat, state } from "../state.js";
import { colourOf } from "../widgets.js";
import { POWER } from "./ahead.js";
import { FINE, RATE } from "./line.js";
import { circle, crash, head, pickups, write } from "./markers.js";
import { arena, forecastNow } from "./round.js";
import { drawTip, FIELD, Trails } from "./trails.js";

/** @typedef {import("./snapshot.js").Arena} Arena @typedef {import("./markers.js").Point} Point */

/** Pixels to the unit, below which a line is too thin to steer by. The view then follows your head. */
const SMALLEST = 0.36;
const FOLLOWING = 0.5;
const PICKUP_RADIUS = 20;
const GRID = 50;
const MAP_PIXELS = 72;
const GLIDE_SECONDS = 0.15;

const trails = new Trails();
let view = { x: 0, y: 0, scale: 0 };
let zoom = 0;
let drawnAt = 0;
let running = false;

/** A snapshot can be ahead of the room message that names its seats. @param {number} number @returns {Net.SeatInfo} */
function seatAt(number) {
  const stranger = { seat: number, name: "", owner: "", colour: number, team: 0, bot: "", ready: false, link: "" };
  return state.sight?.stage?.seats.find((seat) => seat.seat === number) ?? { ...stranger, away: "" };
}

/** Where the arena's edge lies on the canvas, along one axis, with `focus` as near the middle as the walls allow.
 * @param {number} room @param {number} size @param {number} focus */
function edge(room, size, focus) {
  const margin = 16;
  if (size <= room) return (room - size) / 2;
  return Math.min(Math.max(room / 2 - focus, room - size - margin), margin);
}

/** @param {HTMLCanvasElement} canvas @param {Arena} arena @param {{x: number, y: number} | undefined} own
 * @param {number} seconds since the last frame */
function aim({ clientWidth, clientHeight }, { status, tick }, own, seconds) {
  const whole = Math.min((clientWidth - 4) / status.width, (clientHeight - 4) / status.height);
  const wanted = own && whole < SMALLEST ? FOLLOWING : whole;
  // After your crash the view draws back to show the rest of the round.
  const gliding = !own && tick > 0 && view.scale > wanted + 0.001 && zoom === FOLLOWING;
  const share = gliding ? 1 - Math.exp(-seconds / GLIDE_SECONDS) : 1;
  const x = edge(clientWidth, status.width * wanted, ((own?.x ?? 0) / FINE) * wanted);
  const y = edge(clientHeight, status.height * wanted, ((own?.y ?? 0) / FINE) * wanted);
  const towards = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * share;
  view = { x: towards(view.x, x), y: towards(view.y, y), scale: towards(view.scale, wanted) };
  if (!gliding) zoom = wanted;
  return wanted > whole;
}

/** The ground and the walls, in units. @param {CanvasRenderingContext2D} pen @param {Arena["status"]} status */
function ground(pen, { width, height, wall, effects }) {
  pen.fillStyle = "#2c161f";
  if (wall) pen.fillRect(0, 0, width, height);
  pen.fillStyle = FIELD;
  pen.fillRect(wall, wall, width - 2 * wall, height - 2 * wall);
  pen.fillStyle = "#0e1326";
  for (let x = GRID; x < width; x += GRID) pen.fillRect(x, 0, 1 / view.scale, height);
  for (let y = GRID; y < height; y += GRID) pen.fillRect(0, y, width, 1 / view.scale);
  const open = effects.some((effect) => effect.power === POWER.wrap);
  const thick = 2 / view.scale;
  Object.assign(pen, { lineWidth: thick, strokeStyle: open ? "#4084f8" : wall ? "#ff6870" : "#3d8292" });
  pen.setLineDash(open ? [16, 16] : []);
  pen.strokeRect(wall - thick / 2, wall - thick / 2, width - 2 * wall + thick, height - 2 * wall + thick);
  pen.setLineDash([]);
}

/** The whole arena in small, while the view shows only a part.
 * @param {CanvasRenderingContext2D} pen @param {Arena} arena @param {import("./forecast.js").Forecast} forecast */
function map(pen, { status }, { heads }) {
  const scale = MAP_PIXELS / status.width;
  const box = /** @type {const} */ ([6, 6, MAP_PIXELS, status.height * scale]);
  Object.assign(pen, { fillStyle: "#13192fb0", strokeStyle: "#36426c", lineWidth: 1 });
  pen.fillRect(...box);
  pen.strokeRect(...box);
  for (const [seat, { x, y }] of heads) {
    const at = /** @type {Point} */ ([6 + (x / FINE) * scale, 6 + (y / FINE) * scale]);
    circle(pen, at, 1.5, colourOf(seatAt(seat)));
    if (seat === mySeat()?.seat) circle(pen, at, 4, "#eaeffc", 1);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Arena} arena @param {import("./forecast.js").Forecast} forecast */
function markers(pen, arena, { tick, heads }) {
  /** @type {(x: number, y: number) => Point} */
  const place = (x, y) => [view.x + x * view.scale, view.y + y * view.scale];
  const own = mySeat()?.seat;
  const lying = arena.status.pickups.map(({ power, x, y }) => ({ power, at: place(x, y) }));
  pickups(pen, lying, PICKUP_RADIUS * view.scale, [pen.canvas.clientWidth, pen.canvas.clientHeight]);
  for (const { seat, x, y, tick } of arena.status.crashes) {
    if (!arena.hasFaded(seat)) crash(pen, place(x, y), colourOf(seatAt(seat)), arena.tick - tick);
  }
  for (const [seat, { x, y, heading, width }] of heads) {
    const effects = arena
      .effectsOn(seat)
      .map(({ power, since, until }) => ({ power, left: (until - tick) / (until - since) }));
    const about = { mine: seat === own, starting: tick <= 0, effects };
    head(pen, place(x / FINE, y / FINE), heading, (width / 2) * view.scale, seatAt(seat), about);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Arena} arena @param {number} seconds since the last frame */
function paint(canvas, arena, seconds) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const sharp = Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.round(canvas.clientWidth * sharp), Math.round(canvas.clientHeight * sharp)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const forecast = forecastNow(arena);
  const following = aim(canvas, arena, forecast.heads.get(mySeat()?.seat ?? -1), seconds);
  trails.update(arena, zoom * sharp, (seat) => colourOf(seatAt(seat)));

  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  const scale = view.scale * sharp;
  pen.setTransform(scale, 0, 0, scale, Math.round(view.x * sharp), Math.round(view.y * sharp));
  ground(pen, arena.status);
  pen.drawImage(trails.canvas, 0, 0, trails.canvas.width / (zoom * sharp), trails.canvas.height / (zoom * sharp));
  for (const [seat, { discs }] of forecast.heads)
    drawTip(pen, arena.lines.get(seat)?.discs ?? [], discs, colourOf(seatAt(seat)));
  pen.setTransform(sharp, 0, 0, sharp, 0, 0);
  const count = String(Math.min(Math.ceil(-forecast.tick / RATE), 3));
  if (forecast.tick < 0)
    write(pen, count, [canvas.clientWidth / 2, canvas.clientHeight / 2], "#36426c99", "bold 140px");
  markers(pen, arena, forecast);
  if (following) map(pen, arena, forecast);
}

/** @param {number} ms */
function frame(ms) {
  const canvas = document.querySelector("canvas");
  running = canvas !== null;
  if (!canvas) return;
  requestAnimationFrame(frame);
  if (arena && canvas.clientWidth > 4 && canvas.clientHeight > 4) paint(canvas, arena, (ms - drawnAt) / 1000);
  drawnAt = ms;
}

/** Draw frames for as long as the page has a canvas. */
export function keepPainting() {
  if (!running) requestAnimationFrame(frame);
  running = true;
}
