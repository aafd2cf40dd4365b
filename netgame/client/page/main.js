// Which screen is on, and what lies over it.

import { arenaScreen } from "./arena/screen.js";
import { attend } from "./attention.js";
import "./back.js";
import { h, patch } from "./dom.js";
import { shield } from "./guard.js";
import { putAway } from "./look.js";
import { cupScreen } from "./screens/cup.js";
import { doorScreen, offline } from "./screens/door.js";
import { lobbyScreen } from "./screens/lobby.js";
import { openedScreen } from "./screens/opened.js";
import { invitation, sheet } from "./screens/overlays.js";
import { resultScreen, stillShowsTable } from "./screens/result.js";
import { roomScreen } from "./screens/room.js";
import { sayReading } from "./screens/rules.js";
import { arrive } from "./session.js";
import { arenaGame, change, drawWith, redraw, state } from "./state.js";
import { tableScreen } from "./tables/screen.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @param {Net.Sight} sight */
function screenOf({ screen, opened, stage }) {
  if (opened) return openedScreen(state.drafting ?? opened, screen.heading);
  if (screen.kind === "lobby") return lobbyScreen(screen);
  if (screen.kind === "room") return roomScreen(screen);
  if (screen.kind !== "match" && screen.kind !== "result") return cupScreen(screen);
  const game = /** @type {Net.Stage} */ (stage).game;
  if (screen.kind === "result") return stillShowsTable() ? tableScreen(screen, game) : resultScreen(screen, game);
  return arenaGame() ? arenaScreen(screen) : tableScreen(screen, game);
}

drawWith(() => {
  const screen = state.sight ? screenOf(state.sight) : doorScreen();
  patch(page, h("", {}, screen, sheet(), invitation(), offline(), shield(screen)).children);
  attend();
  sayReading();
});

addEventListener("keydown", (event) => event.key === "Escape" && putAway());
addEventListener("resize", redraw);
addEventListener("hashchange", arrive);

change({ catalogue: await (await fetch("/catalogue.json")).json() });
arrive();
