// A finished match's places.

import { TEAMS } from "../art/theme.js";
import { h } from "../dom.js";
import { gameOf, myName, now, redraw, redrawIn, seatOf, state } from "../state.js";
import { button, counted, medal, places, seatName } from "../widgets.js";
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

/** @param {Scoreboard} final */
function headline({ rows, winners, round }) {
  const teams = new Set(winners.map((name) => seatOf(name, 0).team));
  if (rows.length === 1) return round ? `${counted(rows[0].points, "second")} survived` : "Well done!";
  if (winners.length === 1) return winners[0] === myName() ? "You win!" : `${winners[0]} wins!`;
  if (teams.size === 1 && !teams.has(0)) return `Team ${TEAMS[[...teams][0]]} wins!`;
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
        final.awards[name] > 0 && h("small.award", { title: "Party points" }, `+${final.awards[name]}`),
        h("b.points", {}, points),
      ),
    );
  const toRoom = () => {
    dismissed = final;
    redraw();
  };
  const ways = h(".buttons", {}, button("Leave", leave), button("Players and options", toRoom));
  return h(
    "main.screen.results",
    { key: "results" },
    bar(heading(gameOf(room.game).title, "The result")),
    h(
      ".columns",
      {},
      h(".headline", {}, h("span.star", {}, "★"), h("h1", {}, headline(final)), h("p", {}, state.table?.status)),
      h("section.panel", {}, rows),
    ),
    cup ? cupFoot(cup) : [h("p.awaited", {}, awaited(room)), h("footer", {}, ways, goButton(room, true))],
  );
}
