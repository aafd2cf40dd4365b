// Logging in, and what each of the server's updates changes.

import { forgetRound, takeSnapshot } from "./arena/round.js";
import { connect, hangUp, listeners, send } from "./link.js";
import { memory, remember } from "./memory.js";
import { change, log, myName, now, state, toast } from "./state.js";

const VERSION = 1;
const FINAL_GOODBYES = ["replaced", "removed", "flood", "malformed"];
const NO_TROUBLE = { title: "", message: "" };
let roomCame = false;
let logged = 0;

export function enter() {
  change({ trouble: { title: "Connecting", message: "" } });
  connect();
}

export function logOut() {
  send({ type: "logout" });
  remember({ code: "" });
  showDoor(NO_TROUBLE);
}

/** @param {typeof state.trouble} trouble */
function showDoor(trouble) {
  hangUp();
  leaveRoom();
  change({ welcome: null, trouble, invitation: null });
}

function leaveRoom() {
  if (state.room) changeRoom();
}

function changeRoom() {
  forgetMatch();
  change({ room: null, sheet: null, lines: state.lines.filter((line) => line.name) });
}

function forgetMatch() {
  logged = 0;
  forgetRound();
  change({ table: null, scoreboard: null, picked: "", played: -1 });
}

/** @param {boolean} controller whether the arena is left to the projector */
export function setController(controller) {
  remember({ controller });
  forgetRound();
  send({ type: "snapshots", wanted: !controller });
}

/** @type {Record<string, (update: any) => void>} */
const HANDLERS = {
  /** @param {Welcome} welcome */
  welcome(welcome) {
    roomCame = false;
    remember({ name: welcome.name, code: welcome.code });
    change({ welcome, trouble: NO_TROUBLE, played: -1, invitation: null });
  },
  goodbye({ reason, message }) {
    if (FINAL_GOODBYES.includes(reason)) showDoor({ title: reason, message });
    else change({ trouble: { title: reason, message } });
  },
  refusal({ origin, title, message }) {
    if (origin === "login") return showDoor({ title, message });
    if (origin === "move") change({ played: -1 });
    if (title !== "Too late") toast(message, "bad");
  },
  notice({ kind, text }) {
    if (kind === "turn") return;
    log({ text });
    if (kind !== "joined") toast(text);
  },
  said({ name, text }) {
    log({ name, text });
    if (name === myName()) return;
    change({ unread: state.unread + 1 });
    if (!state.sheet && state.room?.state !== "playing") toast(`${name}: ${text}`);
  },
  // The last update of a login.
  rooms({ rooms }) {
    if (!state.online && !roomCame) leaveRoom();
    change({ rooms, online: true });
  },
  players: ({ players }) => change({ players }),
  standings: ({ standings }) => change({ standings }),
  /** @param {Timed<Room>} room */
  room(room) {
    roomCame = true;
    if (room.id !== state.room?.id) changeRoom();
    else if (room.match !== state.room.match) forgetMatch();
    if (room.state === "playing" && state.room?.state !== "playing") change({ sheet: null });
    change({ room });
  },
  left({ message }) {
    leaveRoom();
    if (message) toast(message);
  },
  scoreboard: (scoreboard) => change({ scoreboard }),
  /** @param {Timed<Table>} table */
  table(table) {
    for (const { n, text } of table.log) if (n > logged) log({ text });
    logged = table.log.at(-1)?.n ?? logged;
    if (table.step !== state.table?.step) change({ movedAt: state.table ? table.at : -Infinity });
    if (table.turn !== state.table?.turn) change({ picked: "" });
    change({ table });
  },
  invitation: (invitation) => change({ invitation: invitation.inviter ? invitation : null }),
};

listeners.opened = () => {
  const { name, code, password, controller } = memory;
  setController(controller);
  send({ type: "login", version: VERSION, name, code, password });
};
listeners.lost = () => change({ online: false });
listeners.update = (update) => HANDLERS[update.type]?.({ ...update, at: now() });
listeners.snapshot = takeSnapshot;
