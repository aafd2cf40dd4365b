// The WebSocket, which comes back by itself.

import { now } from "./state.js";

/** No whole number of ticks, so that some pings arrive just as the server reads. */
const PING_SECONDS = 0.494;
const PINGS_KEPT = 16;
const SILENCE_SECONDS = 3;
const RETRY_SECONDS = 0.5;

/** @type {WebSocket | null} */
let socket = null;
let wanted = false;
let heard = 0;
let dialled = -Infinity;
/** @type {number[]} */
let trips = [];
const stampNow = () => Math.round(now() * 1000) % 2 ** 31;

/** Seconds to the server and back when nothing is in the way. */
export const roundTrip = () => (trips.length ? Math.min(...trips) : 0);

export const listeners = {
  opened: () => {},
  lost: () => {},
  /** @type {(update: any) => void} */ update: () => {},
  /** @type {(data: Uint8Array) => void} */ snapshot: () => {},
};

/** @param {Outgoing} request */
export function send(request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** A lone lost segment waits 200 ms for TCP's timer. A few more behind it have it sent again at once.
 * @param {Outgoing} request */
export function sendChased(request) {
  send(request);
  for (const ms of [5, 10, 15]) setTimeout(() => socket?.readyState === WebSocket.OPEN && socket.send(""), ms);
}

export function connect() {
  hangUp();
  wanted = true;
  heard = dialled = now();
  socket = new WebSocket(`ws://${location.host}/play`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => listeners.opened();
  socket.onclose = drop;
  socket.onmessage = ({ data }) => {
    heard = now();
    if (typeof data !== "string") return listeners.snapshot(new Uint8Array(data));
    const update = JSON.parse(data);
    if (update.type === "pong") trips = [...trips, (stampNow() - update.stamp) / 1000].slice(-PINGS_KEPT);
    else listeners.update(update);
  };
}

export function hangUp() {
  wanted = false;
  drop();
}

function drop() {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  listeners.lost();
}

/** After a lock, iOS leaves a dead socket looking open, so only silence tells. */
function check() {
  if (!wanted) return;
  if (socket ? now() - heard > SILENCE_SECONDS : now() - dialled > RETRY_SECONDS) connect();
  else send({ type: "ping", stamp: stampNow() });
}

setInterval(check, PING_SECONDS * 1000);
addEventListener("pageshow", check);
addEventListener("online", check);
// The page's clock may stand still while a phone sleeps, so its time away is taken from the calendar.
let hiddenAt = 0;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (wanted && Date.now() - hiddenAt > SILENCE_SECONDS * 1000) connect();
  else check();
});
