// The bar at the top of every screen, and the chat, rules and menu that it opens.

import { h } from "../dom.js";
import { send } from "../link.js";
import { memory } from "../memory.js";
import { logOut, setController } from "../session.js";
import { change, gameOf, isHost, mySeat, state } from "../state.js";
import { button, choice, empty, openSheet, panel, submitting } from "../widgets.js";
import { showRules } from "./rules.js";
import { cupRows, standings } from "./standings.js";

const CHAT_LENGTH = 300;
const BUBBLE = "M5 4h14a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-8l-5 4v-4H5a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";

/** @param {import("../dom.js").Child} title @param {import("../dom.js").Child} [extra] */
export function bar(title, extra) {
  const bubble = h("svg", { viewBox: "0 0 24 24" }, h("path", { d: BUBBLE }));
  const unread = state.unread > 0 && h("span.unread", {}, Math.min(state.unread, 99));
  return h(
    "header.bar",
    {},
    h(".title", {}, title),
    extra,
    button([bubble, unread], () => openSheet("Chat", chat), { is: { icon: true }, "aria-label": "Chat" }),
    button("☰", () => openSheet("Menu", menu), { is: { icon: true }, "aria-label": "Menu" }),
  );
}

/** @param {string} title @param {string} below */
export const heading = (title, below) => [h("h1", {}, title), h("small", {}, below)];

/** Newest first, for a reversed column, which the browser keeps scrolled to the foot. */
export function chatLines() {
  return state.lines.map(({ name, text }) => h("p", { is: { said: name } }, name && h("b", {}, name), text)).reverse();
}

function chat() {
  if (state.unread) change({ unread: 0 });
  const say = submitting(({ text }, form) => {
    send({ type: "say", text });
    form.reset();
  });
  const field = { name: "text", maxlength: CHAT_LENGTH, required: true, autocomplete: "off", enterkeyhint: "send" };
  return [
    h(".chat", {}, state.lines.length ? chatLines() : empty("Nobody has said anything yet.")),
    h(
      "form.buttons",
      { onsubmit: say },
      h("input", { ...field, placeholder: state.room ? "To the room" : "To the lobby" }),
      h("button.button.primary", { type: "submit" }, "Send"),
    ),
  ];
}

export function leave() {
  if (state.room?.state !== "playing" || !mySeat()) return send({ type: "leave" });
  openSheet("Leave the match?", () => [
    h("p", {}, "Whoever leaves a match loses it."),
    choice("Leave", { type: "leave" }, { is: { danger: true } }),
    choice("Stay", () => {}),
  ]);
}

const allStandings = () => [
  state.cup?.titled && panel("The cup", "", cupRows(state.cup)),
  panel("The evening", "won/drawn/lost", standings()),
];

/** @param {Room} room */
function askToEnd({ free_restart }) {
  const others = "If other people are playing, it counts as it stands, and you finish last.";
  openSheet("End the match?", () => [
    h("p", {}, free_restart ? "It has only just begun, so going back to the options costs nothing." : others),
    choice("Back to the options", { type: "end_match", void: true }),
    !free_restart && choice("End it as it stands", { type: "end_match" }),
    choice("Play on", () => {}),
  ]);
}

function menu() {
  const { room, table } = state;
  const everywhere = choice("Standings", () => openSheet("Standings", allStandings));
  if (!room) return [everywhere, choice("Log out", logOut, { is: { danger: true } })];
  const game = gameOf(room.game);
  const playing = room.state === "playing";
  const mayAskForTime = playing && mySeat() && room.options.turn_seconds && !table?.extra.includes(table.view.seat);
  return [
    choice("Rules", () => showRules(room)),
    everywhere,
    game.arena &&
      choice(memory.controller ? "Show the arena here" : "Controller only", () => setController(!memory.controller)),
    Boolean(mayAskForTime) && choice("Two extra minutes", { type: "more_time" }),
    playing && isHost() && choice(room.paused ? "Go on" : "Pause", { type: "pause", paused: !room.paused }),
    playing && isHost() && choice("End the match…", () => askToEnd(room)),
    choice("Leave the room", leave, { is: { danger: true } }),
  ];
}
