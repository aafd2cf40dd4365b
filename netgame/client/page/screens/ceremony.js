// The end of a cup: its champion on the podium, and the awards.

import { PLAYERS } from "../art/theme.js";
import { h } from "../dom.js";
import { myName } from "../state.js";
import { asText, counted, medal, panel } from "../widgets.js";

const STEPS = [2, 1, 3];
const NAMED = 4;
const CONFETTI = Array.from({ length: 24 }, (_, n) =>
  h("i", { style: { left: `${(n * 37) % 96}%`, background: PLAYERS[n % 8], "--turn": (n * 7) % 24 } }),
);

/** After a final, points no longer say who stands where. @param {Cup} cup */
export const isByFinal = (cup) => cup.events.some((event) => event.final && event.state === "played");

/** @param {Cup} cup @param {number} place */
function step(cup, place) {
  const rows = cup.standings.filter((row) => row.place === place);
  if (!rows.length) return h(".step.vacant", { key: place }, h(".block"));
  const names = rows.slice(0, rows.length > NAMED ? NAMED - 1 : NAMED).map((row) => h("b.name", {}, row.name));
  const more = rows.length > names.length && h("small", {}, `and ${rows.length - names.length} more`);
  return h(
    `.step.step-${place}`,
    { key: place },
    place === 1 && h(".star", {}, asText("♛")),
    names,
    more,
    h(".block", {}, medal(place), !isByFinal(cup) && counted(rows[0].points, "point")),
  );
}

/** @param {Cup} cup */
export function podium(cup) {
  const { champion } = cup;
  const mine = champion.includes(myName());
  const shared = mine ? "You share the title!" : `${champion.length} share the title!`;
  const title = champion.length > 1 ? shared : mine ? "You are the champion!" : `${champion[0]} is the champion!`;
  const steps = STEPS.map((place) => step(cup, place));
  return h(
    ".headline.ceremony",
    {},
    champion.length > 0 && h(".confetti", {}, CONFETTI),
    h("h1", {}, champion.length ? title : "No champion"),
    h(".podium", {}, steps),
  );
}

/** @param {Cup} cup */
export function awards(cup) {
  const rows = cup.awards.map(({ title, names, text }) =>
    h(".row", {}, h(".grow", {}, h("b.award", {}, title), h("b.name", {}, names.join(", ")), h("small", {}, text))),
  );
  return rows.length > 0 && panel("Awards", "", rows);
}
