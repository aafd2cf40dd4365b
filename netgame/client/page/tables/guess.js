// Guess's board: what is still possible, and a number pad.

import { h } from "../dom.js";
import { change, isMyTurn, say, state } from "../state.js";
import { button, primary } from "../widgets.js";
import { mayPlay, play } from "./parts.js";

/** @typedef {{number: number, answer: "higher" | "lower" | "right"}} Try */

const SHOWN_TRIES = 4;
const HIGHEST = 100;

/** The number so far. It is kept apart from the pick, so that typing can begin before the last answer has come. */
const typed = () => state.typed.guess || (isMyTurn() ? state.picked : "");

/** @param {string} key a digit, Backspace or Enter */
function press(key) {
  const number = typed();
  const type = (/** @type {string} */ guess) => change({ typed: { ...state.typed, guess }, picked: "" });
  if (key === "Backspace") type(number.slice(0, -1));
  else if (/^\d$/.test(key)) type(Number(number + key) <= HIGHEST ? String(Number(number + key)) : key);
  else if (key === "Enter" && mayPlay(number)) {
    type("");
    change({ picked: number });
    play(number);
  }
}

addEventListener("keydown", ({ key, target }) => {
  const { sight, sheet } = state;
  if (sight?.stage?.game !== "guess" || !sight.stage.playing || sight.opened || sheet) return;
  // Enter on a button that was reached by Tab presses that button, and nothing else.
  if (key === "Enter" && target instanceof HTMLButtonElement) return;
  if (/^\d$/.test(key) && target instanceof HTMLButtonElement) target.blur();
  press(key);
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
      h("p.number", { is: { found: view.secret !== null } }, view.secret ?? (typed() || "?")),
      h(".ruler", {}, h("span", { style })),
      h("p.hint", {}, `${say("range", view.low, view.high)} · ${say("tries", view.tries)}`),
      h(".tries", {}, tries),
    ),
    view.seat !== null &&
      h(
        ".controls.number-pad",
        // A click leaves the focus where it was, so that Enter after it sends the number.
        { onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
        [..."123456789"].map(key),
        button("←", () => press("Backspace"), { "aria-label": say("delete") }),
        key("0"),
        primary(say("guess"), () => press("Enter"), { disabled: !mayPlay(typed()) }),
      ),
  ];
}
