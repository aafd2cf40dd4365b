// Which screen is on, and what lies over it.

import { arenaScreen } from "./arena/screen.js";
import { h, patch } from "./dom.js";
import { briefingScreen } from "./screens/briefing.js";
import { cupScreen, isCupRoom, takesScreen } from "./screens/cup.js";
import { doorScreen } from "./screens/door.js";
import { lobbyScreen } from "./screens/lobby.js";
import { overlays } from "./screens/overlays.js";
import { resultsScreen, showsResults } from "./screens/results.js";
import { roomScreen } from "./screens/room.js";
import { sayReading } from "./screens/rules.js";
import { arrive } from "./session.js";
import { change, drawWith, gameOf, hold, isMyTurn, mySeat, redraw, state } from "./state.js";
import { tableScreen } from "./tables/screen.js";
import { closeSheet } from "./widgets.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let calledFor = "";

function screen() {
  const { room, scoreboard, cup } = state;
  const results = scoreboard?.final ? showsResults(scoreboard) : "no";
  if (!state.welcome) return doorScreen();
  if (room && (room.state === "playing" || results === "soon")) {
    return gameOf(room.game).arena ? arenaScreen(room) : tableScreen(room);
  }
  if (cup && takesScreen(cup)) return cupScreen(cup);
  if (!room) return lobbyScreen();
  const event = cup && isCupRoom(cup, room) ? cup : null;
  if (scoreboard && results === "now") return resultsScreen(room, scoreboard, event);
  return event ? briefingScreen(event, room) : roomScreen(room);
}

/** Your turn cannot be missed: the colour, the title and a buzz. */
function call() {
  const turn = isMyTurn() && !hold();
  const invited = state.invitation && state.invitation.invited === state.welcome?.name;
  const unready = state.cup?.phase === "briefing" && mySeat()?.ready === false;
  const reason = turn ? "Your turn" : invited ? "You are invited" : unready ? "Get ready" : "";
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
  patch(page, h("", {}, screen(), sheet, overlays()).children);
  call();
  sayReading();
});

addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());
addEventListener("resize", redraw);
addEventListener("hashchange", arrive);

change({ games: await (await fetch("/games.json")).json() });
arrive();
