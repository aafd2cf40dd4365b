// The lobby: the rooms, who is here, and the standings.

import { h } from "../dom.js";
import { gameOf, myName, redraw, state } from "../state.js";
import { about, button, choice, counted, dotted, empty, openSheet, panel, primary, tile } from "../widgets.js";
import { bar, heading } from "./bar.js";
import { cupButton } from "./cup.js";
import { standings } from "./standings.js";

let tab = "Rooms";

/** @param {string} title @param {Game[]} games @param {(game: Game) => Outgoing} request */
function pickGame(title, games, request) {
  const option = (/** @type {Game} */ game) => {
    const span = game.fewest === game.most ? counted(game.most, "player") : `${game.fewest}–${game.most} players`;
    const label = [tile(game), h("b", {}, game.title), h("small", {}, game.blurb), h("small.span", {}, span)];
    return choice(label, request(game), { is: { game: true } });
  };
  openSheet(title, () => h(".games", {}, games.map(option)));
}

/** @param {RoomInfo} room */
function roomRow(room) {
  const game = gameOf(room.game);
  const who = `${counted(room.people, "player")}${room.bots ? `, ${counted(room.bots, "bot")}` : ""}`;
  const enter = { type: "join", room: String(room.id), watch: !room.open };
  return h(
    ".row.room",
    { key: room.id },
    tile(game),
    h(
      ".grow",
      {},
      h("b.name", {}, dotted(game.title, room.host)),
      h("small", {}, dotted(who, room.state === "playing" ? room.progress || "playing" : about(room.minutes))),
    ),
    room.open ? primary("Join", enter) : button("Watch", enter),
  );
}

/** @param {PlayerInfo} player */
function playerRow({ name, room, free }) {
  const mine = name === myName();
  const there = state.rooms.find((other) => other.name === room);
  const where = there ? `at ${gameOf(there.game).title}` : "in the lobby";
  const games = state.games.filter((game) => game.most > 1);
  const invite = () => pickGame(`Invite ${name} to`, games, (game) => ({ type: "invite", name, game: game.name }));
  return h(
    ".row",
    { key: name, is: { mine } },
    h(".grow", {}, h("b.name", {}, name), h("small", {}, mine ? "you" : where)),
    free && !mine && button("Invite", invite),
  );
}

export function lobbyScreen() {
  const { rooms, players } = state;
  /** @type {[string, import("../dom.js").Child, import("../dom.js").Child][]} */
  const tabs = [
    ["Rooms", rooms.length, rooms.length ? rooms.map(roomRow) : empty("No room is open. Open one, or invite someone.")],
    ["People", players.length, players.map(playerRow)],
    ["Standings", state.standings.length > 0 && "won/drawn/lost, points", standings()],
  ];
  const show = (/** @type {string} */ title) => () => {
    tab = title;
    redraw();
  };
  const open = () => pickGame("Open a room", state.games, (game) => ({ type: "create", game: game.name }));
  return h(
    "main.screen.lobby",
    { key: "lobby" },
    bar(heading(state.welcome?.server ?? "", `You are ${myName()}`)),
    h(
      ".columns",
      {},
      tabs.map(([title, aside, rows]) => h(".tab", { is: { shown: title === tab } }, panel(title, aside, rows))),
    ),
    state.cup && cupButton(state.cup),
    h(
      "footer",
      {},
      h(
        "nav.buttons.tabs",
        {},
        tabs.map(([title]) => button(title, show(title), { "aria-pressed": String(title === tab) })),
      ),
      primary("Open a room", open),
    ),
  );
}
