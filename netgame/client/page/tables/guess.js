// Guess's board: what is still possible, and a number pad.

import { h } from "../dom.js";
import { change, isMyTurn, say, state } from "../state.js";
import { button, primary } from "../widgets.js";
import { mayPlay, play } from "./parts.js";

/** @typedef {{number: number, answer: "higher" | "lower" | "right"}} Try */

const SHOWN_TRIES = 4;

/** @param {string} key a digit, Backspace or Enter */
function press(key) {
  const longer = String(Number(state.picked + key));
  if (key === "Backspace") change({ picked: state.picked.slice(0, -1) });
  else if (key === "Enter" && mayPlay(state.picked)) play(state.picked);
  else if (/^\d$/.test(key)) change({ picked: mayPlay(longer) ? longer : key });
}

addEventListener("keydown", (event) => {
  if (state.table?.view.game !== "guess" || !isMyTurn() || state.sheet) return;
  if (event.key === "Enter" && state.picked) event.preventDefault();
  press(event.key);
});

/** @param {Table<View & {guesses: Try[], tries: number, low: number, high: number, secret: number | null}>} table */
export function guess({ view }) {
  const tries = view.guesses
    .slice(-SHOWN_TRIES)
    .map(({ number, answer }) => h(`span.try.${answer}`, {}, h("b", {}, number), say(answer)));
  const key = (/** @type {string} */ digit) => button(digit, () => press(digit));
  const style = { left: `${view.low}%`, right: `${100 - view.high}%` };
  return [
    h(
      ".felt",
      {},
      h("p.number", { is: { found: view.secret !== null } }, view.secret ?? (state.picked || "?")),
      h(".ruler", {}, h("span", { style })),
      h("p.hint", {}, `${say("range", view.low, view.high)} · ${say("tries", view.tries)}`),
      h(".tries", {}, tries),
    ),
    view.seat !== null &&
      h(
        ".controls.number-pad",
        {},
        [..."123456789"].map(key),
        button("←", () => press("Backspace"), { "aria-label": say("delete") }),
        key("0"),
        primary(say("guess"), () => press("Enter"), { disabled: !mayPlay(state.picked) }),
      ),
  ];
}
