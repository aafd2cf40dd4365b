// Logging in and out, opening the owner's desk, and following the party to another address.

import { forgetRound, takeSnapshot } from "./arena/round.js";
import { resendKeys } from "./arena/steering.js";
import { connect, hangUp, listeners, persist, send } from "./link.js";
import { lookAt } from "./look.js";
import { memory, randomWord, remember } from "./memory.js";
import { show, showNothing } from "./showing.js";
import { change, state } from "./state.js";

const VERSION = 1;
const USUAL_PORT = 2709;
const KEY_LETTERS = 8;
const RETRY_MS = 2000;
const FINAL_GOODBYES = ["replaced", "removed", "flood", "malformed"];
const NO_TROUBLE = { title: "", message: "" };
/** What a link can bring after its `#`, and where each is remembered. */
const BROUGHT = /** @type {const} */ ({
  name: "name",
  code: "code",
  ticket: "password",
  device: "device",
  desk: "desk",
});

const tab = randomWord();
/** A password is never stored. */
let typedPassword = "";
let keyTried = false;
let retry = 0;

/** @param {string} [password] */
export function enter(password = typedPassword) {
  typedPassword = password;
  remember({ tab });
  change({ trouble: { title: "connecting", message: "" } });
  connect();
}

/** Take what the link has brought, and log in if we have a rejoin code. */
export function arrive() {
  const link = new URLSearchParams(location.hash.slice(1));
  for (const [part, field] of Object.entries(BROUGHT)) if (link.get(part)) remember({ [field]: link.get(part) });
  if (link.get("desk")) lookAt({ opened: "desk" });
  history.replaceState(history.state, "", "/");
  if (memory.code) enter();
}

/** The page's link at another address, or nothing if that is none. A page has a memory of its own at each address, so
 * this one goes along, in the part of a link that is never sent. @param {string} address */
export function linkTo(address) {
  const bare = address.trim().replace(/^https?:\/\/|\/$/gi, "");
  if (!/^([\d.]+|\[[\da-f:.]+\]|[\w-]+\.local)(:\d+)?$/i.test(bare)) return "";
  const host = /:\d+$/.test(bare) ? bare : `${bare}:${USUAL_PORT}`;
  const parts = Object.entries(BROUGHT).map(([part, field]) => [part, part === "desk" ? "" : memory[field]]);
  return `http://${host}/#${new URLSearchParams(parts.filter(([, value]) => value))}`;
}

export function logOut() {
  send({ type: "logout" });
  remember({ code: "", desk: "" });
  leave();
}

/** Hang up, and show the door. @param {typeof state.trouble} trouble */
export function leave(trouble = NO_TROUBLE) {
  hangUp();
  showNothing();
  change({ trouble, look: /** @type {Net.Look} */ ({}) });
}

/** @param {boolean} controller whether the arena is left to the projector */
export function setController(controller) {
  remember({ controller });
  send({ type: "controller", on: controller });
}

function logIn() {
  const { name, code, device } = memory;
  const password = typedPassword || memory.password;
  send({ type: "login", version: VERSION, name, code, password, device, naps: true });
}

/** Spend a key if the desk is open and locked. Each is good for one connection, since anyone may have read it. */
function unlockDesk() {
  const key = memory.desk.slice(0, KEY_LETTERS);
  if (!key || keyTried || state.sight?.opened?.key !== "locked") return;
  keyTried = true;
  remember({ desk: memory.desk.slice(KEY_LETTERS) });
  send({ type: "own", key });
}

/** The socket stays open, since the owner may yet let us in. @param {Net.Refusal} refusal */
function refuseLogin(refusal) {
  const passing = refusal.title === "Still connected";
  persist(passing);
  if (passing) retry = setTimeout(() => (document.hidden ? refuseLogin(refusal) : logIn()), RETRY_MS);
  else showNothing();
  change({ trouble: refusal });
}

/** @param {Net.Showing | Net.Welcome | Net.Goodbye | Net.Refusal} update */
function take(update) {
  if (update.type === "showing") {
    const before = state.sight?.screen.key;
    show(update);
    change({ trouble: NO_TROUBLE });
    if (update.whole || state.sight?.screen.key !== before) resendKeys();
    unlockDesk();
  } else if (update.type === "welcome") {
    if (update.name !== state.sight?.me[0]) showNothing();
    clearTimeout(retry);
    persist(true);
    remember({ name: update.name, code: update.code, password: update.ticket });
    change({ played: -1 });
  } else if (update.type === "goodbye") {
    const { reason, message, address } = update;
    if (reason === "moved" && linkTo(address)) location.replace(linkTo(address));
    if (FINAL_GOODBYES.includes(reason)) leave({ title: reason, message });
    else if (reason !== "no-login") change({ trouble: { title: reason, message } });
  } else if (update.origin === "login") refuseLogin(update);
  else if (update.origin === "move") change({ played: -1 });
  else if (update.origin === "say") change({ typed: { ...state.typed, say: state.unsent.shift()?.text ?? "" } });
  else if (update.title === "Wrong key") remember({ desk: "" });
}

listeners.opened = () => {
  keyTried = false;
  clearTimeout(retry);
  forgetRound();
  setController(memory.controller);
  lookAt({});
  logIn();
};
listeners.update = take;
listeners.snapshot = takeSnapshot;

// The server will not put a connected page out for a code that anyone may have read, so the older tab steps aside.
addEventListener("storage", () => memory.tab !== tab && state.sight && leave({ title: "tab", message: "" }));
