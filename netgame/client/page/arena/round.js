// The round that is on: snapshots come in, and keys go out, each with the tick at which it was shown.

import { roundTrip, send, sendChased } from "../link.js";
import { memory } from "../memory.js";
import { mySeat, now, redraw } from "../state.js";
import { Lead, PATIENCE, TickClock } from "./clock.js";
import { forecast } from "./forecast.js";
import { RATE } from "./line.js";
import { advance } from "./snapshot.js";

/** The last crash is seen before the round's winner covers it. */
const VERDICT_TICKS = 20;
/** A key that no snapshot has told of this long after its tick is taken to have counted. */
const MEMORY_TICKS = 30;
/** How often the host is told how good our link is. */
const REPORT_SECONDS = 5;

/** @type {import("./snapshot.js").Arena | null} */
export let arena = null;
const clock = new TickClock();
const lead = new Lead();
/** What we held before the changes that no snapshot knows of yet, and those.
 * `due` is the tick of a snapshot that would have arrived just as the change was sent. */
const own = { held: 0, changes: /** @type {(import("./ahead.js").Change & {due: number})[]} */ ([]) };
let named = -Infinity;
let summary = "";
let reported = 0;

export const isDecided = () => Boolean(arena && arena.tick >= (arena.status.ended ?? Infinity) + VERDICT_TICKS);
export const isSilent = () => now() > clock.heard + 2 * PATIENCE;

export function forgetRound() {
  [arena, summary, own.held, own.changes] = [null, "", 0, []];
}

/** @param {number} count of the oldest changes */
function forget(count) {
  own.held = own.changes.splice(0, count).at(-1)?.held ?? own.held;
}

/** @param {Uint8Array} message */
export function takeSnapshot(message) {
  const [round, seat] = [arena?.round, mySeat()];
  arena = advance(arena, message);
  const { tick } = arena;
  const [came, seconds] = [now(), seat ? lead.seconds(roundTrip()) : 0];
  lead.snapshot(came - tick / RATE, came, clock.hear(arena.round, tick, came, seconds));
  if (seat && !memory.controller && now() > reported + REPORT_SECONDS) {
    reported = now();
    send({ type: "route", delay: Math.round(seconds * 1000) });
  }
  if (arena.round !== round) {
    forget(own.changes.length);
    named = -Infinity;
  }
  const state = arena.upcoming.held.get(seat?.seat ?? -1);
  const confirmed = own.changes.filter(({ at }) => at === state?.named).at(-1);
  if (state && confirmed) lead.key((state.heard - 1 - confirmed.due) / RATE, came);
  const known = Math.max(state?.named ?? -Infinity, tick - MEMORY_TICKS);
  forget(own.changes.filter(({ at }) => at <= known).length);
  // The canvas draws itself. The rest of the screen shows only this much of a snapshot.
  const before = summary;
  const out = arena.status.crashes
    .map((crash) => crash.seat)
    .filter((its) => !arena?.status.limit || its === seat?.seat);
  summary = `${arena.round} ${out} ${isDecided()}`;
  if (summary !== before) redraw();
}

/** @param {number} held */
export function press(held) {
  const seat = mySeat();
  if (!seat) return;
  const moment = clock.read(now());
  // Only one change counts in a tick. In a pause they may share one, or they would queue far into the future.
  const next = Math.max(Math.floor(moment.tick) + 1, named + (clock.standing ? 0 : 1));
  // A controller's player looks at the projector, which does not run ahead.
  const at = arena && !memory.controller ? next : null;
  if (at === null) {
    forget(own.changes.length);
    own.held = held;
  } else {
    own.changes.push({ at, held, due: moment.tick - moment.lead });
    named = at;
  }
  sendChased({ type: "keys", seat: seat.seat, held, at });
}

/** @param {import("./snapshot.js").Arena} arena */
export const forecastNow = (arena) => forecast(arena, clock.read(now()).tick, mySeat()?.seat, own);
