// Logging in and out, and following the party to another address.

import { forgetRound, takeSnapshot } from "./arena/round.js";
import { resendKeys } from "./arena/steering.js";
import { connect, hangUp, listeners, send } from "./link.js";
import { lookAt } from "./look.js";
import { memory, remember } from "./memory.js";
import { show, showNothing } from "./showing.js";
import { change, state } from "./state.js";

const VERSION = 1;
const USUAL_PORT = 2709;
const FINAL_GOODBYES = ["replaced", "removed", "flood", "malformed"];
const NO_TROUBLE = { title: "", message: "" };

export function enter() {
  change({ trouble: { title: "Connecting", message: "" } });
  connect();
}

/** Log in with the code that we have, or the one that the link brought from the last host or a shared keyboard. */
export function arrive() {
  const brought = new URLSearchParams(location.hash.slice(1));
  const [name, code] = [brought.get("name"), brought.get("code")];
  if (name && code) remember({ name, code });
  history.replaceState(null, "", "/");
  if (memory.code) enter();
}

/** Open the page at another address, or return false if that is none.
 * It has a memory of its own there, so the code goes along, in the part of a link that is never sent.
 * @param {string} address */
export function moveTo(address) {
  const bare = address.trim().replace(/^https?:\/\/|\/$/gi, "");
  if (!/^([\d.]+|\[[\da-f:.]+\]|[\w-]+\.local)(:\d+)?$/i.test(bare)) return false;
  const host = /:\d+$/.test(bare) ? bare : `${bare}:${USUAL_PORT}`;
  location.replace(`http://${host}/#${new URLSearchParams({ name: memory.name, code: memory.code })}`);
  return true;
}

export function logOut() {
  send({ type: "logout" });
  remember({ code: "" });
  showDoor(NO_TROUBLE);
}

/** @param {typeof state.trouble} trouble */
function showDoor(trouble) {
  hangUp();
  showNothing();
  change({ trouble, look: /** @type {Net.Look} */ ({}) });
}

/** @param {boolean} controller whether the arena is left to the projector */
export function setController(controller) {
  remember({ controller });
  send({ type: "controller", on: controller });
}

/** @param {Net.Showing | Net.Welcome | Net.Goodbye | Net.Refusal} update */
function take(update) {
  if (update.type === "showing") {
    const before = state.sight?.screen.key;
    show(update);
    change({ trouble: NO_TROUBLE });
    if (update.whole || state.sight?.screen.key !== before) resendKeys();
  } else if (update.type === "welcome") {
    remember({ name: update.name, code: update.code });
    change({ played: -1 });
  } else if (update.type === "goodbye") {
    const { reason, message, address } = update;
    if (reason === "moved") moveTo(address);
    if (FINAL_GOODBYES.includes(reason)) showDoor({ title: reason, message });
    else change({ trouble: { title: reason, message } });
  } else if (update.origin === "login") showDoor(update);
  else if (update.origin === "move") change({ played: -1 });
}

listeners.opened = () => {
  const { name, code, password, controller } = memory;
  forgetRound();
  setController(controller);
  lookAt({});
  send({ type: "login", version: VERSION, name, code, password, naps: true });
};
listeners.lost = () => change({ online: false });
listeners.update = take;
listeners.snapshot = takeSnapshot;
