// A cup, or one game for everyone: what is next, the standings between events, and the ceremony.

import { h } from "../dom.js";
import { gameOf, myName, mySeat, redraw, secondsUntil, state } from "../state.js";
import { button, counted, medal, panel, primary, seatName, tile } from "../widgets.js";
import { bar, heading } from "./bar.js";
import { inShort, showRules } from "./rules.js";
import { cupRows } from "./standings.js";

/** @type {Record<string, string>} */
const NOT_SEATED = {
  out: "You sit out.",
  excused: "You cannot play this game here, and lose nothing by it.",
  watching: "You are not in this event.",
};
const STEPS = [2, 1, 3];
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
function stage({ titled, events, number, phase }) {
  if (!titled) return "Next game for everyone";
  if (phase === "gathering") return "A cup is about to begin";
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
  return cup.phase === "playing" ? (playing ? `${counted(playing, "table")} still playing` : "All have finished") : "";
}

/** What comes after a match of the cup. @param {Timed<Cup>} cup */
export const cupFoot = (cup) => h("p.awaited", {}, awaited(cup));

/** @param {Cup} cup */
function sitOut(cup) {
  const out = myRow(cup)?.part === "out";
  return out ? primary("Join in", { type: "sit_out", out: false }) : button("Sit out", { type: "sit_out" });
}

/** @param {Cup} cup */
function programme({ events }) {
  const rows = events.map(({ game, state, final, minutes, winners }) => {
    const note = { coming: `about ${minutes} min`, on: "now", played: winners.join(", "), skipped: "skipped" }[state];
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

/** @param {Cup} cup */
function podium({ standings, champion }) {
  const step = (/** @type {number} */ place) => {
    const rows = standings.filter((row) => row.place === place);
    const names = rows.slice(0, 3).map((row) => h("b.name", {}, row.name));
    const more = rows.length > names.length && h("small", {}, `and ${rows.length - names.length} more`);
    return rows.length > 0 && h(`.step.step-${place}`, {}, names, more, h(".block", {}, medal(place), rows[0].points));
  };
  const mine = champion.includes(myName());
  const shared = mine ? "You share the title!" : `${champion.length} share the title!`;
  const title = champion.length > 1 ? shared : mine ? "You are the champion!" : `${champion[0]} is the champion!`;
  return h(".headline", {}, h("h1", {}, champion.length ? title : "No champion"), h(".podium", {}, STEPS.map(step)));
}

/** @param {Cup} cup */
function awards(cup) {
  const rows = cup.awards.map(({ title, names, text }) =>
    h(".row", {}, h(".grow", {}, h("b.award", {}, title), h("b.name", {}, names.join(", ")), h("small", {}, text))),
  );
  return rows.length > 0 && panel("Awards", "", rows);
}

/** @param {Timed<Cup>} cup */
export function cupScreen(cup) {
  const ceremony = cup.phase === "ceremony";
  const note = cup.tables.length > 0 && NOT_SEATED[myRow(cup)?.part ?? ""];
  const table = cup.titled && panel("The cup", counted(cup.standings.length, "player"), cupRows(cup));
  const dismiss = () => {
    dismissed = moment(cup);
    redraw();
  };
  return h(
    "main.screen.cup",
    { key: "cup", "data-phase": cup.phase },
    bar(heading(stage(cup), `You are ${myName()}`)),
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

/** @param {Timed<Cup>} cup @param {Room} room */
export function briefingScreen(cup, room) {
  const [game, seat] = [gameOf(room.game), mySeat()];
  const keyboard = room.seats.find((other) => other.name === myName())?.owner;
  const people = room.seats.filter((other) => !other.bot);
  const rows = room.seats.map((other) => {
    const note = other.bot ? "bot" : other.away ? "offline" : !other.ready && "reading";
    const is = { mine: other.name === myName() };
    return h(
      ".row",
      { key: other.name, is },
      h(".grow", {}, seatName(other)),
      note ? h("small", {}, note) : h("b.good", {}, "✓"),
    );
  });
  const keys = game.arena
    ? "Hold the left or the right half of the screen to steer."
    : "Tap to pick, and again to play.";
  const ready = seat?.ready
    ? button("✓ Ready", { type: "ready", ready: false }, { "aria-pressed": "true" })
    : primary("I'm ready", { type: "ready" });
  return h(
    "main.screen.briefing",
    { key: "briefing" },
    bar(heading(game.title, stage(cup))),
    h(
      ".columns",
      {},
      h(
        "section.panel.brief",
        {},
        h("p.keys", {}, seat ? keys : keyboard ? `You play at ${keyboard}'s keyboard.` : NOT_SEATED.watching),
        inShort(room),
      ),
      panel("At your table", `${people.filter((other) => other.ready).length} of ${people.length} ready`, rows),
    ),
    cupFoot(cup),
    h(
      "footer",
      {},
      h(
        ".buttons",
        {},
        sitOut(cup),
        button("All rules", () => showRules(room)),
      ),
      seat && ready,
    ),
  );
}
