// A cup's ceremony: its best moments and its awards one at a time, and then the first three places.

import { PLAYERS } from "../art/theme.js";
import { h } from "../dom.js";
import { isBefore, say, state } from "../state.js";
import { asText, medal, seatName } from "../widgets.js";

const NAMED = 4;
const CONFETTI = Array.from({ length: 24 }, (_, n) =>
  h("i", { style: { left: `${(n * 37) % 96}%`, background: PLAYERS[n % 8], "--turn": (n * 7) % 24 } }),
);

/** @param {Net.Step} step */
function step({ place, names, caption, colours }) {
  if (!names.length) return h(".step.vacant", { key: place }, h(".block"));
  const named = names.slice(0, names.length > NAMED ? NAMED - 1 : NAMED).map((name, number) => {
    const colour = colours[number];
    return typeof colour === "number" ? seatName({ name, colour }) : h("b.name", {}, name);
  });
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

/** The highlight or award whose turn it is, until the podium is due. @param {Net.Ceremony} ceremony */
export function reveal({ reveals, podium_due }) {
  if (podium_due === null) return null;
  let ends = podium_due + state.skew - reveals.reduce((sum, { seconds }) => sum + seconds, 0);
  for (const [key, { heading, title, text, detail, seconds, highlight }] of reveals.entries()) {
    ends += seconds;
    if (!isBefore(ends)) continue;
    const answer = h(".answer", { is: { late: !highlight } }, h("h1", {}, text), h("p", {}, detail));
    return h(".headline.reveal", { key, role: "status" }, h("p", {}, heading), h("h2", {}, title), answer);
  }
  return null;
}
