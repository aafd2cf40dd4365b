// The evening's ranking.

import { h } from "../dom.js";
import { myName, state } from "../state.js";
import { empty, medal, places } from "../widgets.js";

export function standings() {
  if (!state.standings.length) return empty("No results yet. Points come from beating other people.");
  const ranks = places(state.standings.map((row) => row.points));
  return state.standings.map(({ name, points, won, drawn, lost }, index) =>
    h(
      ".row",
      { is: { mine: name === myName() } },
      medal(ranks[index]),
      h("span.name.grow", {}, name),
      h("small", { title: "Won, drawn and lost" }, `${won}/${drawn}/${lost}`),
      h("b.points", {}, points),
    ),
  );
}

/** @param {Cup} cup */
export function cupRows({ standings, phase }) {
  const begun = standings.some((row) => row.points);
  return standings.map(({ name, place, points, gained, was, part }) => {
    const climbed = phase === "standings" && was ? was - place : 0;
    return h(
      ".row",
      { key: name, is: { mine: name === myName(), moved: climbed }, style: { "--climbed": climbed } },
      begun && medal(place),
      h("span.name.grow", {}, name),
      (part === "out" || part === "away") && h("small", {}, part === "out" ? "sits out" : "away"),
      climbed !== 0 &&
        h("small", { is: { good: climbed > 0, bad: climbed < 0 } }, climbed > 0 ? `▲${climbed}` : `▼${-climbed}`),
      phase === "standings" && gained > 0 && h("small.award", {}, `+${gained}`),
      begun && h("b.points", {}, points),
    );
  });
}
