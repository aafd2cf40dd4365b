// A cup, or one game for everyone: its events, and the standings between them.

import { h } from "../dom.js";
import { gameOf, myName, redraw, secondsUntil, state } from "../state.js";
import { about, button, counted, ordinal, panel, primary, tile } from "../widgets.js";
import { bar, heading } from "./bar.js";
import { awards, isByFinal, podium } from "./ceremony.js";
import { cupRows } from "./standings.js";

/** @type {Record<string, string>} */
export const NOT_SEATED = {
  out: "You sit out.",
  excused: "You cannot play this game here, and lose nothing by it.",
  watching: "You watch this one.",
};
let dismissed = "";

/** @param {Cup} cup */
const moment = ({ id, phase, number }) => `${id} ${phase} ${number}`;
/** @param {Cup} cup */
const myRow = (cup) => cup.standings.find((row) => row.name === myName());

/** @param {Cup} cup @param {Room} room */
export const isCupRoom = (cup, room) => cup.tables.some((table) => table.room === room.name);

/** Whether the cup's own screen comes before the lobby or a room between matches. @param {Cup} cup */
export function takesScreen(cup) {
  return moment(cup) !== dismissed && (!state.room || cup.phase === "standings" || cup.phase === "ceremony");
}

/** @param {Cup} cup */
export function stage({ titled, events, number, phase }) {
  if (!titled) return "A game for everyone";
  if (phase === "gathering") return "A cup begins soon";
  if (phase === "ceremony") return "The cup is decided";
  const counting = events.filter((event) => event.state !== "skipped" && !event.final);
  const place = counting.indexOf(events[number - 1]) + 1;
  if (!place) return "The final";
  return `${phase === "standings" ? "After event" : "Event"} ${place} of ${counting.length}`;
}

/** @param {Timed<Cup>} cup */
function awaited(cup) {
  const left = cup.seconds === null ? "" : ` in ${secondsUntil(cup.at + cup.seconds)} s`;
  const next = cup.events.find((event) => event.state === "coming");
  if (cup.phase === "gathering")
    return cup.wanted ? `Begins when ${cup.wanted} are here` : "Begins when the host says so";
  if (cup.phase === "standings" && next)
    return `${next.final ? "The final" : "Next"}: ${gameOf(next.game).title}${left}`;
  if (cup.phase === "briefing") return left ? `Starts${left}, or when all are ready` : "Starts when all are ready";
  const playing = cup.tables.filter((table) => !table.done).length;
  if (cup.phase !== "playing") return "";
  if (playing) return `${counted(playing, "table")} still playing`;
  return cup.titled ? `The ${next ? "standings follow" : "ceremony follows"} in a moment` : "All have finished";
}

/** What comes after a match of the cup. @param {Timed<Cup>} cup */
export const cupFoot = (cup) => h("p.awaited", {}, awaited(cup));

/** @param {Cup} cup */
export function sitOut(cup) {
  const out = myRow(cup)?.part === "out";
  return out ? primary("Join in", { type: "sit_out", out: false }) : button("Sit out", { type: "sit_out" });
}

/** @param {Cup} cup */
function programme({ events }) {
  const rows = events.map(({ game, state, final, minutes, winners }) => {
    const won = winners.length ? `won by ${winners.join(", ")}` : "played";
    const note = { coming: about(minutes), on: "now", played: won, skipped: "skipped" }[state];
    const title = h("b.name", {}, `${final ? "Final: " : ""}${gameOf(game).title}`);
    return h(
      ".row.room",
      { is: { mine: state === "on" } },
      tile(gameOf(game)),
      h(".grow", {}, title, h("small.name", {}, note)),
    );
  });
  return panel("Events", "", rows);
}

/** One's own row may be far down the list. @param {Cup} cup */
function ownPlace(cup) {
  const row = cup.standings.some(({ points }) => points) && myRow(cup);
  return row ? `You are ${ordinal(row.place)}, with ${counted(row.points, "point")}` : `You are ${myName()}`;
}

/** @param {Timed<Cup>} cup */
export function cupScreen(cup) {
  const ceremony = cup.phase === "ceremony";
  const note = cup.tables.length > 0 && NOT_SEATED[myRow(cup)?.part ?? ""];
  const aside = isByFinal(cup) ? "top by the final" : counted(cup.standings.length, "player");
  const table = cup.titled && panel("The cup", aside, cupRows(cup));
  const dismiss = () => {
    dismissed = moment(cup);
    redraw();
  };
  return h(
    "main.screen.cup",
    { key: "cup", "data-phase": cup.phase },
    bar(heading(stage(cup), ownPlace(cup))),
    h(
      ".columns",
      {},
      ceremony
        ? [podium(cup), h(".stack", {}, awards(cup), table)]
        : cup.phase === "standings"
          ? [table, programme(cup)]
          : [programme(cup), table],
    ),
    h("p.awaited", {}, note && `${note} `, awaited(cup)),
    h("footer", {}, h(".buttons", {}, button(state.room ? "Your room" : "Lobby", dismiss), !ceremony && sitOut(cup))),
  );
}

/** The way back from the lobby. @param {Cup} cup */
export function cupButton(cup) {
  return button(`★ ${stage(cup)}`, () => {
    dismissed = "";
    redraw();
  });
}
