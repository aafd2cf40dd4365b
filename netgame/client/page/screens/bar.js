// The bar at the top of every screen, the news that shows in it, and the chat and menu that it opens.

import { offer } from "../actions.js";
import { h } from "../dom.js";
import { send } from "../link.js";
import { lookAt } from "../look.js";
import { memory, randomWord, remember } from "../memory.js";
import { logOut, setController } from "../session.js";
import { change, gameOf, isBefore, isMyTurn, say, state } from "../state.js";
import { asText, button, choice, empty, openSheet, typing } from "../widgets.js";

/** @typedef {import("../dom.js").Child} Child */

const BUBBLE = "M5 4h14a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-8l-5 4v-4H5a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";

/** @param {string} label @param {Child} sign @param {() => void} action @param {Record<string, boolean>} [is] */
export const icon = (label, sign, action, is) =>
  button(sign, action, { key: label, is: { icon: true, ...is }, "aria-label": label });

/** @param {string} kind @param {string} lead @param {string} text @param {Child} [more] */
const notice = (kind, lead, text, more) =>
  h(`.notice.${kind}`, { role: "status", key: text }, h("p", {}, lead && h("b", {}, `${lead}: `), text), more);

/** What lasts: the owner's announcement and the break. Between matches each has a strip of its own. */
function lasting(inMatch = false) {
  const { announcement, sight } = state;
  const close = !inMatch && icon(say("close"), "✖\ufe0e", () => change({ announcement: null }));
  const announced = announcement && (!inMatch || isBefore(announcement.until));
  return [
    announced && notice("owner", announcement.by, announcement.text, close),
    sight?.on_break && notice("owner.break", sight.on_break.title, sight.on_break.text),
  ];
}

/** The one notice that lies over the bar's title, where it covers nothing that is played on. */
function toast(inMatch = false) {
  const { screen, stage } = /** @type {Net.Sight} */ (state.sight);
  const news = state.toast && isBefore(state.toast.until) ? state.toast : null;
  if (news?.kind === "refusal") return notice("toast.bad", "", news.text);
  const halt = screen.kind === "match" && stage && gameOf(stage.game).arena && screen.halt;
  const standing = inMatch && (lasting(true).find(Boolean) || (halt && notice("owner.halt", halt.title, halt.text)));
  return standing || (news && !isMyTurn() && notice("toast", news.by, news.text));
}

const isOwner = () => Boolean(state.sight?.menu.some(({ id }) => id === "desk"));
const hasDesk = () => isOwner() || memory.desk !== "";
const openDesk = () => lookAt({ opened: "desk" });
export const deskIcon = () => hasDesk() && icon(say("desk"), asText("♛"), openDesk, { crown: true });

/** @param {Child} title @param {Child} [extra] */
export function bar(title, extra, inMatch = false) {
  const bubble = h("svg", { viewBox: "0 0 24 24" }, h("path", { d: BUBBLE }));
  const unread = state.unread > 0 && h("span.unread", {}, Math.min(state.unread, 99));
  const header = h(
    "header.bar",
    {},
    h(".title", {}, title, toast(inMatch)),
    extra ?? (!inMatch && deskIcon()),
    icon(say("chat"), [bubble, unread], () => openSheet(say("chat"), chat, "typing")),
    icon(say("menu"), "☰", () => openSheet(say("menu"), menu)),
  );
  return inMatch ? [header] : [header, ...lasting()];
}

/** @param {string} title @param {string} below */
export const heading = (title, below) => [h("h1", {}, title), h("small", {}, below)];

/** The log, newest first, for a reversed column, which the browser keeps scrolled to the foot. */
export function chatLines() {
  const lines = state.lines.map(({ by, text }) => h("p", { is: { said: by } }, by && h("b", {}, by), text));
  return [...lines, ...state.unsent.map(({ text }) => h("p.unsent", {}, text))].reverse();
}

/** Send a line, and keep it until its echo comes. Sent again after a drop, it is known by its nonce.
 * @param {string} text */
function sendLine(text) {
  if (!text.trim()) return;
  const line = { type: /** @type {const} */ ("say"), text, nonce: randomWord() };
  change({ unsent: [...state.unsent, line], typed: { ...state.typed, say: "" } });
  if (state.online) send(line);
}

function chat() {
  if (state.unread) change({ unread: 0 });
  const placeholder = say(state.sight?.stage ? "toRoom" : "toLobby");
  return [
    h(".chat", {}, state.lines.length + state.unsent.length ? chatLines() : empty(say("noChat"))),
    typing("say", say("send"), sendLine, { placeholder }),
  ];
}

function menu() {
  const { menu, stage, screen } = /** @type {Net.Sight} */ (state.sight);
  const { controller, muted, code } = memory;
  return [
    choice(say(muted ? "unmute" : "mute"), () => remember({ muted: !muted })),
    !isOwner() && (hasDesk() || !stage) && choice(say("desk"), openDesk),
    stage &&
      gameOf(stage.game).arena &&
      choice(say(controller ? "showArena" : "controllerOnly"), () => setController(!controller)),
    menu.map((action) => offer(action, choice)),
    screen.kind === "lobby" && choice(say("logOut"), logOut, { is: { danger: true } }),
    h("small.code", {}, say("rejoinCode", code)),
  ].flat();
}
