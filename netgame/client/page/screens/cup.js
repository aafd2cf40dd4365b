// A cup, or one game for everyone: the briefing before an event, the standings after it, and the ceremony.

import { footer, rowsOf, section } from "../actions.js";
import { TEAMS } from "../art/theme.js";
import { h } from "../dom.js";
import { gameOf, myName, reading, say, state } from "../state.js";
import { colourOf, empty, panel, symbolOf } from "../widgets.js";
import { audience } from "./audience.js";
import { bar, heading } from "./bar.js";
import { podium, reveal } from "./podium.js";
import { inShort } from "./rules.js";

const MATES_NAMED = 4;

/** @param {Net.Group} group */
const isOwn = ({ rows }) => rows.some(({ name }) => name === myName());

/** Which line will be ours, and who is on our side. @param {Net.Group | undefined} group */
function ownLine(group) {
  const { colour, team } = group?.rows.find(({ name }) => name === myName()) ?? {};
  if (!group || typeof colour !== "number") return null;
  const mates = team ? group.rows.map(({ name }) => name).filter((name) => name !== myName()) : [];
  const more = mates.length > MATES_NAMED ? ` ${say("andMore", mates.length - MATES_NAMED)}` : "";
  return h(
    ".row.own-line",
    { style: { color: colourOf({ colour, team }) } },
    h("span.symbol", {}, symbolOf({ colour })),
    h(
      ".grow",
      {},
      h("b", {}, team ? say("yourTeam", TEAMS[team]) : say("thisIsYou")),
      mates.length > 0 && h("small", {}, say("with", mates.slice(0, MATES_NAMED).join(", ") + more)),
    ),
  );
}

/** The tables or teams, with our own first. @param {Net.Cup | Net.Briefing} cup */
function seats({ seating, groups }) {
  const listed = [...groups.filter(isOwn), ...groups.filter((group) => !isOwn(group))].flatMap(
    ({ title, aside, rows, bots }) => [
      groups.length > 1 && h("h3", { key: title }, h("span", {}, title), h("small", {}, aside)),
      ...rowsOf(rows),
      bots && h("small.bots", {}, bots),
    ],
  );
  return panel(seating.title, seating.aside, listed, rowsOf(seating.rows), seating.note && empty(seating.note));
}

/** @param {Net.Briefing} briefing */
function brief({ event, facts, groups, own }) {
  const stage = state.sight?.stage;
  return h(
    "section.panel.brief",
    {},
    h("h1", {}, event.name),
    gameOf(event.game ?? "").arena && ownLine(groups.find(isOwn)),
    h("p.keys", {}, own),
    stage && inShort(stage),
    h("p.hint", {}, facts.join(" · ")),
  );
}

/** @param {Net.Cup | Net.Briefing | Net.Ceremony} cup */
function columns(cup) {
  if (cup.kind === "briefing") return [brief(cup), seats(cup)];
  if (cup.kind === "ceremony") {
    const lists = h(".stack", {}, cup.awards.rows.length > 0 && awards(cup.awards), section(cup.main));
    return [podium(cup.headline.title, cup.podium, cup.champions.length > 0), lists];
  }
  if (cup.phase === "gathering") return [section(cup.programme), section(cup.main)];
  return [section(cup.main), cup.phase === "playing" ? seats(cup) : section(cup.programme)];
}

/** @param {Net.Section} section */
function awards({ title, rows }) {
  const award = (/** @type {Net.Row} */ { name, note, aside }) =>
    h(".row", {}, h(".grow", {}, h("b.award", {}, name), h("b.name", {}, note), h("small", {}, aside)));
  return panel(title, "", rows.map(award));
}

/** @param {Net.Cup | Net.Briefing | Net.Ceremony} cup */
export function cupScreen(cup) {
  const early = cup.kind === "ceremony" && reveal(cup);
  const kind = cup.kind === "briefing" ? "briefing" : "cup";
  return h(
    `main.screen.${kind}`,
    { key: kind, "data-phase": cup.phase },
    bar(heading(cup.heading, early ? "" : cup.subheading)),
    early || h(".columns", { key: cup.key }, columns(cup)),
    audience(),
    h("p.awaited", {}, kind === "cup" && cup.own && `${cup.own} `, reading(cup.status)),
    footer(cup.actions),
  );
}
