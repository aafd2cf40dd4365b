// Which screen is on, and what lies over it.

import { arenaScreen } from "./arena/screen.js";
import { h, patch } from "./dom.js";
import { memory } from "./memory.js";
import { doorScreen } from "./screens/door.js";
import { invitationBar } from "./screens/invitation.js";
import { lobbyScreen } from "./screens/lobby.js";
import { resultsScreen, showsResults } from "./screens/results.js";
import { roomScreen } from "./screens/room.js";
import { enter } from "./session.js";
import { change, drawWith, gameOf, hold, isMyTurn, now, redraw, redrawIn, state } from "./state.js";
import { tableScreen } from "./tables/screen.js";
import { closeSheet } from "./widgets.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let calledFor = "";

function screen() {
  const { room, scoreboard } = state;
  if (!state.welcome) return doorScreen();
  if (!room) return lobbyScreen();
  if (room.state === "playing" || (scoreboard?.final && showsResults(scoreboard) === "soon")) {
    return gameOf(room.game).arena ? arenaScreen(room) : tableScreen(room);
  }
  return scoreboard?.final && showsResults(scoreboard) === "now" ? resultsScreen(room, scoreboard) : roomScreen(room);
}

function toast() {
  const left = (state.toast?.until ?? 0) - now();
  if (!state.toast || left <= 0) return null;
  redrawIn(left);
  return h(`p.toast.${state.toast.kind}`, { role: "status", key: state.toast.until }, state.toast.text);
}

function offline() {
  if (state.online || !state.welcome) return null;
  const advice = "Your seat is kept. Stay on the party's Wi-Fi; if the host's screen shows a new code, scan it.";
  return h(".offline", { role: "alert" }, h("h1", {}, "Reconnecting…"), h("p", {}, state.trouble.message || advice));
}

/** Your turn cannot be missed: the colour, the title and a buzz. */
function call() {
  const turn = isMyTurn() && !hold();
  const invited = state.invitation && state.invitation.invited === state.welcome?.name;
  const reason = turn ? "Your turn" : invited ? "You are invited" : "";
  document.title = reason ? `▶ ${reason}! · netgame` : "netgame";
  document.body.classList.toggle("my-turn", turn);
  if (reason && reason !== calledFor && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([90, 60, 90]);
  calledFor = reason;
}

drawWith(() => {
  const outside = (/** @type {Event} */ event) => {
    if (event.target === event.currentTarget) closeSheet();
  };
  const sheet = state.sheet && h(".shade", { onclick: outside }, state.sheet());
  patch(page, h("", {}, screen(), invitationBar(), sheet, toast(), offline()).children);
  call();
});

addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());
addEventListener("resize", redraw);

change({ games: await (await fetch("/games.json")).json() });
if (memory.code) enter();
