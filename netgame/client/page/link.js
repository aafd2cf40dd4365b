// The WebSocket, which comes back by itself.

import { change, now, redraw } from "./state.js";

const PINGS_KEPT = 16;
const SILENCE_MS = 3000;
const PROBE_MS = 2000;
/** After so many sockets in a row have failed to open while files load, something blocks sockets alone. */
const BLOCKED_AFTER = 3;

/** @type {WebSocket | null} */
let socket = null;
let wanted = false;
/** By the calendar, since the page's own clock may stand still while a phone sleeps. */
let heardAt = 0;
/** The sockets that have been tried since one last opened, or since the server was last out of reach. */
let tries = 0;
/** @type {number[]} */
let trips = [];
const stampNow = () => Math.round(now() * 1000) % 2 ** 31;

/** Seconds to the server and back when nothing is in the way. */
export const roundTrip = () => (trips.length ? Math.min(...trips) : 0);

export const listeners = {
  opened: () => {},
  /** @type {(update: any) => void} */ update: () => {},
  /** @type {(data: Uint8Array) => void} */ snapshot: () => {},
};

/** @param {Outgoing} request */
export function send(request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** Send a request with a few empty messages behind it. Lost alone, it would wait 200 ms for TCP's timer.
 * @param {Outgoing} request */
export function sendChased(request) {
  send(request);
  for (const ms of [5, 10, 15]) setTimeout(() => socket?.readyState === WebSocket.OPEN && socket.send(""), ms);
}

export function connect() {
  drop();
  [wanted, heardAt] = [true, Date.now()];
  change({ blocked: tries >= BLOCKED_AFTER });
  tries += 1;
  socket = new WebSocket(`ws://${location.host}/play`);
  socket.binaryType = "arraybuffer";
  socket.onclose = drop;
  socket.onopen = () => {
    tries = 0;
    change({ blocked: false });
    listeners.opened();
  };
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    if (typeof data !== "string") return listeners.snapshot(new Uint8Array(data));
    const update = JSON.parse(data);
    if (update.type === "pong") trips = [...trips, (stampNow() - update.stamp) / 1000].slice(-PINGS_KEPT);
    else listeners.update(update);
  };
}

/** Say whether the socket is to be replaced when it is lost. @param {boolean} persistent */
export function persist(persistent) {
  wanted = persistent;
}

export function hangUp() {
  persist(false);
  drop();
}

function drop() {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  change({ online: false });
}

/** Connect once the server answers a plain request. Chrome holds back a page's sockets after many have failed. */
async function probe() {
  try {
    await fetch("/art/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) });
    if (wanted && !socket && (tries <= BLOCKED_AFTER || Date.now() - heardAt > SILENCE_MS)) connect();
  } catch {
    if (!socket) tries = 0;
  }
}

/** Ping, or replace the socket. After a lock, iOS leaves a dead one looking open, so only silence tells. */
function check() {
  if (Date.now() - heardAt > SILENCE_MS) drop();
  if (socket) send({ type: "ping", stamp: stampNow() });
  else if (wanted) probe();
  if (document.hidden) redraw(); // For the title and the chime, whose own timer is held back.
}

new Worker("/pulse.js").onmessage = check;
addEventListener("pageshow", check);
addEventListener("online", check);
document.addEventListener("visibilitychange", check);
