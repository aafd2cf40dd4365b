// A finished match's places.

import { TEAM_COLOURS, TEAMS } from "../art/theme.js";
import { h } from "../dom.js";
import { gameOf, myName, now, redraw, redrawIn, seatOf, state } from "../state.js";
import { button, counted, medal, ordinal, places, seatName } from "../widgets.js";
import { bar, heading, leave } from "./bar.js";
import { cupFoot } from "./cup.js";
import { awaited, goButton } from "./room.js";

/** The last move is seen before the result covers it. */
const LINGER_SECONDS = 2.5;
/** @type {Scoreboard | null} */
let dismissed = null;

/** @param {Timed<Scoreboard>} final */
export function showsResults(final) {
  const wait = state.table ? Math.min(final.at, state.movedAt) + LINGER_SECONDS - now() : 0;
  if (wait <= 0) return final === dismissed ? "no" : "now";
  redrawIn(wait);
  return "soon";
}

/** @param {Scoreboard} final @returns {number} 0 for none */
function winningTeam({ winners }) {
  const [team, ...others] = new Set(winners.map((name) => seatOf(name, 0).team));
  return others.length ? 0 : (team ?? 0);
}

/** @param {Scoreboard} final */
function headline(final) {
  const { rows, winners, round } = final;
  if (rows.length === 1) return round ? `${counted(rows[0].points, "second")} survived` : "Well done!";
  if (winners.length === 1) return winners[0] === myName() ? "You win!" : `${winners[0]} wins!`;
  if (winningTeam(final)) return `Team ${TEAMS[winningTeam(final)]} wins!`;
  return [0, rows.length].includes(winners.length) ? "A draw" : "A shared win!";
}

/** @param {Timed<Room>} room @param {Scoreboard} final @param {Timed<Cup> | null} cup if the match was the cup's */
export function resultsScreen(room, final, cup) {
  // A team takes one place, and stands together.
  const sideOf = (/** @type {string} */ name) => seatOf(name, 0).team || name;
  const merits = new Map(
    final.rows.map(({ name, points }) => [sideOf(name), final.winners.includes(name) ? Infinity : points]),
  );
  const [sides, ranks] = [[...merits.keys()], places([...merits.values()])];
  const order = (/** @type {string} */ name) => sides.indexOf(sideOf(name));
  const rows = [...final.rows]
    .sort((a, b) => order(a.name) - order(b.name))
    .map(({ name, seat, points }) =>
      h(
        ".row",
        { is: { mine: name === myName() } },
        medal(ranks[order(name)]),
        h(".grow", {}, seatName(seatOf(name, seat))),
        // Party points would be taken for the cup's.
        !cup?.titled && final.awards[name] > 0 && h("small.award", { title: "Party points" }, `+${final.awards[name]}`),
        h("b.points", {}, points),
      ),
    );
  const toRoom = () => {
    dismissed = final;
    redraw();
  };
  const own = rows.length > 1 && ranks[order(myName())];
  const style = { color: winningTeam(final) ? TEAM_COLOURS[winningTeam(final)] : null };
  const ways = h(".buttons", {}, button("Leave", leave), button("Players and options", toRoom));
  return h(
    "main.screen.results",
    { key: "results" },
    bar(heading(gameOf(room.game).title, own ? `You came ${ordinal(own)}` : "The result")),
    h(
      ".columns",
      {},
      h(".headline", {}, h("span.star", {}, "★"), h("h1", { style }, headline(final)), h("p", {}, state.table?.status)),
      h("section.panel", {}, rows),
    ),
    cup ? cupFoot(cup) : [h("p.awaited", {}, awaited(room)), h("footer", {}, ways, goButton(room, true))],
  );
}
