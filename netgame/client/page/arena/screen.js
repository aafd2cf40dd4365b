// A match in an arena: the field, the scoreboard and the two pads.

import { POWERS, TEAM_COLOURS, TEAMS } from "../art/theme.js";
import { h } from "../dom.js";
import { memory } from "../memory.js";
import { audience } from "../screens/audience.js";
import { bar } from "../screens/bar.js";
import { noPicture } from "../screens/door.js";
import { myName, mySeat, reading, redrawIn, say, state } from "../state.js";
import { asText, colourOf, markOf, seatName, symbolOf } from "../widgets.js";
import { meter, POWER } from "./ahead.js";
import { keepPainting } from "./field.js";
import { RATE } from "./line.js";
import { arena, isDecided, isSilent } from "./round.js";
import { clockText } from "./scenery.js";
import { held, LEFT, onpointerdown, RIGHT } from "./steering.js";

const CROWD = 16;
/** The cause of a crash that hit no line. */
const WALL = 255;
const GO_TICKS = 45;

/** @param {string} title @param {string} below @param {string} [color] */
const banner = (title, below, color) => h(".banner", {}, h("h1", { style: { color } }, title), h("small", {}, below));

/** @param {Net.Match} match */
function notice({ status, verdict }) {
  redrawIn(0.2);
  // Why it stands still is said in the bar, so that everyone can find their head before it goes on.
  if (status.text) return h("p.resuming", { role: "status" }, reading(status));
  if (state.sight?.stage?.paused || !state.online) return null;
  if (!arena || (isSilent() && !memory.controller)) return banner(...noPicture(Boolean(arena)));
  if (!verdict || !isDecided()) return null;
  const { title, text, colour, team } = verdict;
  if (colour === null) return banner(title, text);
  return banner(team ? title : `${symbolOf({ colour })} ${title}`, text, colourOf({ colour, team }));
}

/** @param {Net.Row} row */
function isOut({ name }) {
  const seat = state.sight?.stage?.seats.find((other) => other.name === name);
  return seat && !arena?.status.limit && arena?.crashOf(seat.seat);
}

/** @param {Net.Row} row */
const named = ({ name, colour, team }) => seatName({ name, colour: colour ?? 0, team });

/** One rung for each team, in its colour, and where there is room its members. @param {Net.Row[]} rows */
function teamLadder(rows) {
  const rungs = [...new Set(rows.map(({ team }) => team ?? 0))].filter(Boolean).flatMap((team) => {
    const members = rows.filter((row) => row.team === team);
    const is = { mine: mySeat()?.team === team, out: members.every(isOut) };
    const title = h("span.who", {}, h("span.word", {}, say("team")), TEAMS[team]);
    const style = { background: TEAM_COLOURS[team] };
    const names = members.map((row) =>
      h(".rung.member", { key: row.name, is: { mine: row.name === myName(), out: isOut(row) } }, named(row)),
    );
    return [h(".rung.side", { key: team, is, style }, title, h("b", {}, members[0].points)), ...names];
  });
  return h(".ladder.teams", { is: { crowd: rows.length > CROWD / 2 } }, rungs);
}

/** @param {Net.Row[]} rows */
function ladder(rows) {
  if (rows.some(({ team }) => team)) return teamLadder(rows);
  const rungs = rows.map((row) => {
    const is = { mine: row.name === myName(), out: isOut(row) };
    const round = Boolean(row.gained) && h("small", {}, `+${row.gained}`);
    return h(".rung", { key: row.name, is }, named(row), round, h("b", {}, row.points));
  });
  return h(".ladder", { is: { crowd: rows.length > CROWD } }, rungs);
}

/** Say which powers act on a line. Two swaps of the keys cancel. @param {number[]} powers */
export function powerWords(powers) {
  const swapped = powers.filter((power) => power === POWER.reversed).length % 2;
  const acting = powers.filter((power) => power !== POWER.reversed || swapped);
  return [...new Set(acting.map((power) => POWERS[power].word.replace("rivals ", "")))].join(" · ");
}

/** @param {number} seat */
const powersOn = (seat) => powerWords(arena?.effectsOn(seat).map(({ power }) => power) ?? []);

/** What a seat has in hand: a shield, or a full meter. @param {number} seat */
function helpFor(seat) {
  if (!arena?.lines.has(seat)) return "";
  const { status, upcoming, tick } = arena;
  const charged = status.boost && !status.square && meter(upcoming.dashes.get(seat), tick) >= 1;
  return [arena.hasShield(seat) && say("shield"), charged && say("bothBoost")].filter(Boolean).join(" · ");
}

/** What is happening to our own line, for someone who sees it only on the projector. @param {number} seat */
function ownNews(seat) {
  if (!arena) return "";
  if (arena.tick < 0) return `${say("getReady")} ${Math.ceil(-arena.tick / RATE)}`;
  const cause = arena.crashOf(seat)?.cause;
  if (cause === undefined) return arena.tick < GO_TICKS ? say("go") : powersOn(seat);
  const rival = state.sight?.stage?.seats.find((other) => other.seat === cause);
  if (cause === WALL || cause === seat) return say(cause === WALL ? "intoWall" : "intoOwn");
  return rival ? say("intoRival", rival.name) : say("crashed");
}

/** Which line on the projector is ours, and how it fares. @param {Net.SeatInfo | undefined} seat */
function badge(seat) {
  if (!seat) return h(".badge", {}, h("small", {}, say("onlyWatching")));
  const news = ownNews(seat.seat);
  const mark = h("p.mark", { style: { color: colourOf(seat) } }, markOf(seat));
  const words = news ? h("b.fate", { role: "status" }, news) : h("small.fate", {}, say("onBigScreen"));
  return h(".badge", { is: { out: arena?.crashOf(seat.seat) } }, mark, words);
}

/** The time until the match's minutes are up, such as "1:05 left". @param {Net.Match} match */
function timeLeft({ time_up }) {
  if (!arena || time_up === null) return "";
  const seconds = Math.max(Math.ceil((time_up - Math.max(arena.tick, 0)) / RATE), 0);
  return say("timeLeft", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}

/** @param {Net.Match} match */
export function arenaScreen(match) {
  const [seat, { controller }] = [mySeat(), memory];
  // It is said on the pads, outside the field, where it hides no line.
  const acting = seat && (arena?.crashOf(seat.seat) ? say("crashed") : powersOn(seat.seat) || helpFor(seat.seat));
  const pad = (/** @type {number} */ side, /** @type {string} */ arrow) => {
    const props = { style: { color: seat && colourOf(seat) }, is: { down: held & side }, "data-side": side };
    return h(".pad", props, h("span", {}, asText(arrow)), h("small", {}, acting));
  };
  // Only those who have tied are in a sudden death.
  const waits =
    seat && arena && arena.status.mode !== "sudden-death" && !arena.lines.has(seat.seat) && !arena.crashOf(seat.seat);
  const below = waits
    ? [say("playSoon")]
    : [controller && arena && clockText(arena), timeLeft(match), match.subheading];
  const title = h("h1", {}, match.rank && h("span.rank", {}, match.rank), h("span", {}, match.heading));
  keepPainting();
  return h(
    "main.screen.arena",
    { key: "arena", onpointerdown, is: { controller, shown: !controller, watching: !seat } },
    bar([title, h("small", {}, below.filter(Boolean).join(" · "))], null, true),
    ladder(match.main.rows),
    h(".field", {}, controller ? badge(seat) : h("canvas"), notice(match)),
    audience(!seat),
    seat && [pad(LEFT, "◀"), pad(RIGHT, "▶")],
  );
}
