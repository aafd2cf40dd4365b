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
