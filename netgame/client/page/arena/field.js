// The arena's canvas: where the view stands, and a whole frame for each refresh of the screen.

import { mySeat, state } from "../state.js";
import { colourOf } from "../widgets.js";
import { meter, POWER, RETURN_GHOST } from "./ahead.js";
import { CIRCLE, FINE, RATE } from "./line.js";
import { arrow, beacon, circle, crash, GOLD, gain, head, pickups, write } from "./markers.js";
import { arena, forecastNow } from "./round.js";
import { BORDER, clock, gems, hills, obstacles } from "./scenery.js";
import { drawAfterglow, drawTip, FIELD, Trails } from "./trails.js";

/** @typedef {import("./snapshot.js").Arena} Arena @typedef {import("./markers.js").Point} Point */

/** Pixels to the unit, below which a line is too thin to steer by. The view then follows your head. */
const SMALLEST = 0.36;
const FOLLOWING = 0.5;
const PICKUP_RADIUS = 20;
const GRID = 50;
/** The small map's width, and how far it keeps from the place that the view follows. */
const [MAP_PIXELS, MAP_CLEARANCE] = [72, 50];
const GLIDE_SECONDS = 0.15;
/** How long the view takes from our crash to our place of return, a faded line's trace lasts, and points show. */
const [FLIGHT_TICKS, AFTERGLOW_TICKS, GAIN_TICKS] = [22, 24, 30];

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

/** The fine place that the view follows: our head, or on the way from our crash to our return.
 * @param {Arena} arena @param {import("./forecast.js").Forecast} forecast */
function focus(arena, { heads }) {
  const seat = mySeat()?.seat ?? -1;
  const [from, to] = [arena.crashOf(seat), arena.returnOf(seat)];
  if (heads.has(seat) || !from || !to) return heads.get(seat)?.head;
  const flown = Math.min((arena.tick - from.tick) / FLIGHT_TICKS, 1);
  const share = flown * flown * (3 - 2 * flown);
  return { x: (from.x + (to.x - from.x) * share) * FINE, y: (from.y + (to.y - from.y) * share) * FINE };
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
  Object.assign(pen, { lineWidth: thick, strokeStyle: open ? "#4084f8" : wall ? "#ff6870" : BORDER });
  pen.setLineDash(open ? [16, 16] : []);
  pen.strokeRect(wall - thick / 2, wall - thick / 2, width - 2 * wall + thick, height - 2 * wall + thick);
  pen.setLineDash([]);
}

/** The whole arena in small, while the view shows only a part. It changes corners rather than cover our head.
 * @param {CanvasRenderingContext2D} pen @param {Arena} arena @param {import("./forecast.js").Forecast} forecast */
function map(pen, arena, forecast) {
  const [{ status }, { heads }, own] = [arena, forecast, focus(arena, forecast)];
  const [scale, reach] = [MAP_PIXELS / status.width, MAP_PIXELS + MAP_CLEARANCE];
  const covers = own && Math.max(view.x + (own.x / FINE) * view.scale, view.y + (own.y / FINE) * view.scale) < reach;
  const left = covers ? pen.canvas.clientWidth - MAP_PIXELS - 6 : 6;
  const box = /** @type {const} */ ([left, 6, MAP_PIXELS, status.height * scale]);
  Object.assign(pen, { fillStyle: "#13192fb0", strokeStyle: "#36426c", lineWidth: 1 });
  pen.fillRect(...box);
  pen.strokeRect(...box);
  pen.save();
  pen.transform(scale, 0, 0, scale, left, 6);
  obstacles(pen, status, 1 / scale);
  for (const [isNext, { x, y, radius }] of status.hills.entries())
    circle(pen, [x, y], radius, `${GOLD}80`, isNext / scale);
  pen.restore();
  for (const [
    seat,
    {
      head: { x, y },
    },
  ] of heads) {
    const at = /** @type {Point} */ ([left + (x / FINE) * scale, 6 + (y / FINE) * scale]);
    circle(pen, at, 1.5, colourOf(seatAt(seat)));
    if (seat === mySeat()?.seat) circle(pen, at, 4, "#eaeffc", 1);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Arena} arena @param {import("./forecast.js").Forecast} forecast */
function markers(pen, arena, { tick, heads }) {
  /** @type {(x: number, y: number) => Point} */
  const place = (x, y) => [view.x + x * view.scale, view.y + y * view.scale];
  const [own, { status }] = [mySeat()?.seat, arena];
  const lying = status.pickups.map(({ power, x, y }) => ({ power, at: place(x, y) }));
  pickups(pen, lying, PICKUP_RADIUS * view.scale, [pen.canvas.clientWidth, pen.canvas.clientHeight]);
  for (const { seat, x, y, tick } of arena.status.crashes) {
    if (!arena.hasFaded(seat)) crash(pen, place(x, y), colourOf(seatAt(seat)), arena.tick - tick);
  }
  for (const { seat, x, y, heading, tick: due } of status.returns) {
    const from = seat === own && arena.crashOf(seat);
    const mine = from ? { from: place(from.x, from.y), wait: (due - tick) / RATE } : null;
    if (due > tick) beacon(pen, place(x, y), heading, seatAt(seat), mine);
  }
  for (const { seat, points, tick: made } of status.ended === null ? status.gains : []) {
    const [line, crashed] = [heads.get(seat)?.head, arena.crashOf(seat)];
    const at = line ? place(line.x / FINE, line.y / FINE) : crashed && place(crashed.x, crashed.y);
    if (at && arena.tick - made < GAIN_TICKS) gain(pen, at, points, arena.tick - made, seat === own);
  }
  for (const [seat, { head: line, effects, dash }] of heads) {
    const acting = effects.filter(({ until }) => until > tick);
    head(pen, place(line.x / FINE, line.y / FINE), line.heading, (line.width / 2) * view.scale, seatAt(seat), {
      mine: seat === own,
      starting: tick <= 0,
      back: tick < line.born + RETURN_GHOST / 2 && acting.some(({ since }) => since === line.born),
      shield: arena.hasShield(seat),
      fast: line.speed > status.speed,
      meter: seat === own && status.boost && !status.square ? meter(dash, tick) : null,
      effects: acting.map(({ power, since, until }) => ({ power, left: (until - tick) / (until - since) })),
    });
  }
}

/** An arrow at the canvas's edge for each hill that is out of view.
 * @param {CanvasRenderingContext2D} pen @param {Arena} arena */
function signposts(pen, { status }) {
  const [across, down] = [pen.canvas.clientWidth / 2, pen.canvas.clientHeight / 2];
  for (const [isNext, { x, y, radius }] of status.hills.entries()) {
    const [dx, dy] = [view.x + x * view.scale - across, view.y + y * view.scale - down];
    if (Math.hypot(Math.max(Math.abs(dx) - across, 0), Math.max(Math.abs(dy) - down, 0)) < radius * view.scale - 20)
      continue;
    const share = Math.min((across - 32) / Math.abs(dx), (down - 32) / Math.abs(dy));
    const at = /** @type {Point} */ ([across + dx * share, down + dy * share]);
    if (!isNext) circle(pen, at, 11, "#54451f");
    pen.setLineDash(isNext ? [0.1, 5] : []);
    circle(pen, at, 11, GOLD, 2);
    pen.setLineDash([]);
    arrow(pen, at, (Math.atan2(dy, dx) * CIRCLE) / (2 * Math.PI), GOLD);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Arena} arena @param {number} seconds since the last frame */
function paint(canvas, arena, seconds) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const sharp = Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.round(canvas.clientWidth * sharp), Math.round(canvas.clientHeight * sharp)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const forecast = forecastNow(arena);
  const following = aim(canvas, arena, focus(arena, forecast), seconds);
  trails.update(arena, zoom * sharp, (seat) => colourOf(seatAt(seat)));

  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  const scale = view.scale * sharp;
  pen.setTransform(scale, 0, 0, scale, Math.round(view.x * sharp), Math.round(view.y * sharp));
  ground(pen, arena.status);
  hills(pen, arena);
  obstacles(pen, arena.status, 1.5 / view.scale);
  gems(pen, arena.status);
  for (const { seat, tick } of arena.status.crashes) {
    const share = (arena.tick - tick - arena.status.fade) / AFTERGLOW_TICKS;
    if (arena.hasFaded(seat) && share < 1)
      drawAfterglow(pen, arena.lines.get(seat)?.discs ?? [], colourOf(seatAt(seat)), share);
  }
  pen.drawImage(trails.canvas, 0, 0, trails.canvas.width / (zoom * sharp), trails.canvas.height / (zoom * sharp));
  for (const [seat, { head }] of forecast.heads) {
    const known = arena.crashOf(seat) ? [] : (arena.lines.get(seat)?.discs ?? []);
    drawTip(pen, known, head.discs, colourOf(seatAt(seat)));
  }
  pen.setTransform(sharp, 0, 0, sharp, 0, 0);
  const count = String(Math.min(Math.ceil(-forecast.tick / RATE), 3));
  if (forecast.tick < 0)
    write(pen, count, [canvas.clientWidth / 2, canvas.clientHeight / 2], "#36426c99", "bold 140px");
  clock(pen, arena, view.y);
  markers(pen, arena, forecast);
  if (!following) return;
  signposts(pen, arena);
  map(pen, arena, forecast);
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
