// The first three places, for a cup's ceremony and the party's ranking.

import { PLAYERS } from "../art/theme.js";
import { h } from "../dom.js";
import { say } from "../state.js";
import { asText, medal } from "../widgets.js";

const NAMED = 4;
const CONFETTI = Array.from({ length: 24 }, (_, n) =>
  h("i", { style: { left: `${(n * 37) % 96}%`, background: PLAYERS[n % 8], "--turn": (n * 7) % 24 } }),
);

/** @param {Net.Step} step */
function step({ place, names, caption }) {
  if (!names.length) return h(".step.vacant", { key: place }, h(".block"));
  const named = names.slice(0, names.length > NAMED ? NAMED - 1 : NAMED).map((name) => h("b.name", {}, name));
  return h(
    `.step.step-${place}`,
    { key: place },
    place === 1 && h(".star", {}, asText("♛")),
    named,
    names.length > named.length && h("small", {}, say("andMore", names.length - named.length)),
    h(".block", {}, medal(place), caption),
  );
}

/** @param {string} title @param {Net.Step[]} steps best first @param {boolean} festive */
export function podium(title, [first, second, third], festive) {
  return h(
    ".headline.ceremony",
    {},
    festive && h(".confetti", {}, CONFETTI),
    title && h("h1", {}, title),
    h(".podium", {}, [second, first, third].map(step)),
  );
}
