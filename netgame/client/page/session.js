// Logging in, and what each of the server's updates changes.

import { forgetRound, takeSnapshot } from "./arena/round.js";
import { connect, hangUp, listeners, send } from "./link.js";
import { memory, remember } from "./memory.js";
import { change, log, myName, now, state, toast } from "./state.js";

const VERSION = 1;
const USUAL_PORT = 2709;
const FINAL_GOODBYES = ["replaced", "removed", "flood", "malformed"];
/** Kinds of notice that only go into the log. */
const SHOWN_ELSEWHERE = ["joined", "left", "ready", "cup", "pause", "dropped", "returned"];
const NO_TROUBLE = { title: "", message: "" };
let roomCame = false;
let logged = 0;

export function enter() {
  change({ trouble: { title: "Connecting", message: "" } });
  connect();
}

/** With the code that we have, or the one that the link brought: from the party's last host, or a shared keyboard. */
export function arrive() {
  const brought = new URLSearchParams(location.hash.slice(1));
  const [name, code] = [brought.get("name"), brought.get("code")];
  if (name && code) remember({ name, code });
  history.replaceState(null, "", "/");
  if (memory.code) enter();
}

/** Another address has a memory of its own, so the code goes along, in the part of a link that is never sent.
 * @param {string} address */
export function moveTo(address) {
  const bare = address.trim().replace(/^https?:\/\/|\/$/gi, "");
  if (!/^([\d.]+|\[[\da-f:.]+\]|[\w-]+\.local)(:\d+)?$/i.test(bare)) return toast("That is not an address.", "bad");
  const host = /:\d+$/.test(bare) ? bare : `${bare}:${USUAL_PORT}`;
  location.replace(`http://${host}/#${new URLSearchParams({ name: memory.name, code: memory.code })}`);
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
  change({ welcome: null, trouble, invitation: null, onBreak: false });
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
  change({ table: null, scoreboard: null, picked: "", played: -1, hint: null });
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
    change({ welcome, trouble: NO_TROUBLE, played: -1, invitation: null, cup: null, onBreak: false });
  },
  goodbye({ reason, message, address }) {
    if (reason === "moved") moveTo(address);
    if (FINAL_GOODBYES.includes(reason)) showDoor({ title: reason, message });
    else change({ trouble: { title: reason, message } });
  },
  refusal({ origin, title, message }) {
    if (origin === "login") return showDoor({ title, message });
    if (origin === "move") change({ played: -1 });
    if (title !== "Too late") toast(message, "bad");
  },
  notice({ kind, text, by }) {
    if (kind === "turn") return;
    log({ name: by, text, topic: ["host", "pause", "cup"].includes(kind) ? kind : "" });
    if (by) toast(`${by}: ${text}`, "owner");
    else if (!SHOWN_ELSEWHERE.includes(kind)) toast(text);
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
    const { sheet, rules } = state;
    if (room.id !== state.room?.id) changeRoom();
    else if (room.match !== state.room.match) forgetMatch();
    if (room.state === "playing" && state.room?.state !== "playing") change({ sheet: null });
    if (sheet && sheet === rules?.sheet && rules.game === room.game) change({ sheet });
    change({ room });
  },
  left({ message }) {
    leaveRoom();
    if (message && !state.cup) toast(message); // A cup's next screen says the same.
  },
  scoreboard: (scoreboard) => change({ scoreboard }),
  /** @param {Timed<Table>} table */
  table(table) {
    for (const { n, text } of table.log) if (n > logged) log({ text });
    logged = table.log.at(-1)?.n ?? logged;
    if (table.step !== state.table?.step) change({ movedAt: state.table ? table.at : -Infinity });
    if (table.turn !== state.table?.turn) change({ picked: "", hint: null });
    change({ table });
  },
  /** @param {Hint} hint */
  hint(hint) {
    if (hint.turn === state.table?.turn) change({ hint });
  },
  cup: (cup) => change({ cup: cup.phase ? cup : null }),
  desk: ({ on_break }) => change({ onBreak: on_break }),
  invitation: (invitation) => change({ invitation: invitation.inviter ? invitation : null }),
};

listeners.opened = () => {
  const { name, code, password, controller } = memory;
  setController(controller);
  send({ type: "login", version: VERSION, name, code, password, naps: true });
};
listeners.lost = () => change({ online: false });
listeners.update = (update) => HANDLERS[update.type]?.({ ...update, at: now() });
// One that was on its way when the phone became a controller would stay as the round's last word.
listeners.snapshot = (snapshot) => memory.controller || takeSnapshot(snapshot);
