// A match in an arena: the field, the scoreboard and the two pads.

import { POWERS, TEAM_COLOURS, TEAMS } from "../art/theme.js";
import { h } from "../dom.js";
import { memory } from "../memory.js";
import { bar, heading } from "../screens/bar.js";
import { isCupRoom } from "../screens/cup.js";
import { gameOf, myName, mySeat, redrawIn, seatOf, state, waitingFor } from "../state.js";
import { asText, colourOf, counted, dotted, markOf, seatName, symbolOf } from "../widgets.js";
import { keepPainting } from "./field.js";
import { arena, isDecided, isSilent } from "./round.js";
import { held, LEFT, onpointerdown, RIGHT } from "./steering.js";

const CROWD = 16;

/** @param {string} title @param {string} below @param {string} [color] */
const banner = (title, below, color, low = false) =>
  h(".banner", { is: { low } }, h("h1", { style: { color } }, title), h("small", {}, below));

/** @param {Room} room */
function verdict(room) {
  const board = state.scoreboard;
  if (room.readers.length) return banner("In a moment", waitingFor(room.readers), undefined, true);
  if (room.paused) return !state.onBreak && banner("Paused", "It goes on by itself, or when the host says so.");
  if (!arena && !memory.controller) return banner("Get ready", "Waiting for the first picture from the server…");
  redrawIn(0.3);
  if (arena && isSilent() && !board?.final) return banner("No picture", "The Wi-Fi is not getting through.");
  if (!board || !(memory.controller ? board.winners.length : isDecided())) return null;
  const winner = room.seats.find((seat) => board.winners.includes(seat.name));
  if (board.rows.length === 1) return banner(counted(board.rows[0].points, "second"), "survived", "var(--gold)");
  if (!winner || (board.winners.length > 1 && !winner.team))
    return banner("A draw", `Nobody wins round ${board.round}`);
  const who = winner.team ? `Team ${TEAMS[winner.team]}` : `${symbolOf(winner)} ${winner.name}`;
  return banner(who, `wins round ${board.round}`, colourOf(winner));
}

/** One rung for each team, in its colour, and where there is room its members. @param {Scoreboard["rows"]} rows */
function teamLadder(rows) {
  const teamOf = (/** @type {Scoreboard["rows"][number]} */ { name, seat }) => seatOf(name, seat).team;
  const rungs = [...new Set(rows.map(teamOf))].filter(Boolean).flatMap((team) => {
    const members = rows.filter((row) => teamOf(row) === team);
    const is = { mine: mySeat()?.team === team, out: members.every(({ seat }) => arena?.crashOf(seat)) };
    const title = h("span.who", {}, h("span.word", {}, "Team"), TEAMS[team]);
    const style = { background: TEAM_COLOURS[team] };
    const names = members.map(({ name, seat }) => {
      const is = { mine: name === myName(), out: arena?.crashOf(seat) };
      return h(".rung.member", { key: name, is }, seatName(seatOf(name, seat)));
    });
    return [h(".rung.side", { key: team, is, style }, title, h("b", {}, members[0].points)), ...names];
  });
  return h(".ladder.teams", { is: { crowd: rows.length > CROWD / 2 } }, rungs);
}

/** What acts on us. It is said outside the field, where it hides no line. @param {Seat | undefined} seat */
function ownPowers(seat) {
  if (!arena || !seat) return "";
  if (arena.crashOf(seat.seat)) return "crashed";
  const words = arena.effectsOn(seat.seat).map(({ power }) => POWERS[power].word.replace("rivals ", ""));
  return [...new Set(words)].join(" · ");
}

/** @param {Scoreboard["rows"]} rows */
function ladder(rows) {
  if (rows.some(({ name, seat }) => seatOf(name, seat).team)) return teamLadder(rows);
  const rungs = rows.map(({ seat, name, points, gained }) => {
    const is = { mine: name === myName(), out: arena?.crashOf(seat) };
    const round = gained > 0 && h("small", {}, `+${gained}`);
    return h(".rung", { key: seat, is }, seatName(seatOf(name, seat)), round, h("b", {}, points));
  });
  return h(".ladder", { is: { crowd: rows.length > CROWD } }, rungs);
}

/** Which line on the projector is yours. @param {Seat | undefined} seat */
function badge(seat) {
  if (!seat) return h(".badge", {}, h("small", {}, "You are watching. The menu brings the arena back."));
  const mark = h("p.mark", { style: { color: colourOf(seat) } }, markOf(seat));
  return h(".badge", {}, mark, h("small", {}, "This is you on the big screen"));
}

/** @param {Room} room */
export function arenaScreen(room) {
  const [seat, board, { controller }] = [mySeat(), state.scoreboard, memory];
  const pad = (/** @type {number} */ side, /** @type {string} */ arrow) => {
    const props = { style: { color: seat && colourOf(seat) }, is: { down: held & side }, "data-side": side };
    return h(".pad", props, h("span", {}, asText(arrow)), h("small", {}, ownPowers(seat)));
  };
  const title = board?.round ? `Round ${board.round}` : gameOf(room.game).title;
  const waits =
    room.queue.includes(myName()) || (seat && arena && !arena.lines.has(seat.seat) && !arena.crashOf(seat.seat));
  const goal = board?.target ? `first to ${board.target}` : Boolean(board?.rounds) && `of ${board?.rounds}`;
  const { cup } = state;
  const final = cup && isCupRoom(cup, room) && cup.events[cup.number - 1]?.final;
  const below = waits ? "You play soon" : dotted(goal, final ? "the final" : "", !seat && "watching");
  keepPainting();
  return h(
    "main.screen.arena",
    { key: "arena", onpointerdown, is: { controller, shown: !controller, watching: !seat } },
    bar(heading(title, below)),
    ladder(board?.rows ?? []),
    h(".field", {}, controller ? badge(seat) : h("canvas"), verdict(room)),
    seat && [pad(LEFT, "◀"), pad(RIGHT, "▶")],
  );
}
