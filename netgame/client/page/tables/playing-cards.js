// The 52 cards, with real pips.

import { h } from "../dom.js";
import { asText } from "../widgets.js";

/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", S: "♠", H: "♥" };
/** @type {Record<string, string>} */
const COURTS = { J: "♞", Q: "♛", K: "♚" };
/** For each rank, the rows of its pairs of pips, and then of those in the middle; 0 is the top and 1 the foot.
 * @type {Record<string, [number[], number[]]>} */
const PIPS = {
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};

/** @param {string} card such as "TH" */
const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);
/** @param {string} card */
export const suitOf = (card) => asText(SUITS[card[1]]);
/** @param {string} card */
export const cardName = (card) => rankOf(card) + suitOf(card);

/** @param {string} text @param {number} x @param {number} y @param {number} size */
const sign = (text, x, y, size) => h("text", { x, y: y + size * 0.36, "font-size": size }, text);

/** @param {string} card */
function middle(card) {
  const suit = suitOf(card);
  if (card[0] === "A") return [sign(suit, 54, 76, 74)];
  if (card[0] in COURTS) {
    return [
      h("rect.court", { x: 33, y: 26, width: 58, height: 104, rx: 6 }),
      sign(asText(COURTS[card[0]]), 62, 62, 60),
      sign(suit, 62, 108, 34),
    ];
  }
  const [pairs, singles] = PIPS[card[0]];
  const pip = (/** @type {number} */ x, /** @type {number} */ row) =>
    sign(suit, x, 34 + row * 88, "9T".includes(card[0]) ? 24 : 28);
  return [...pairs.flatMap((row) => [pip(45, row), pip(81, row)]), ...singles.map((row) => pip(63, row))];
}

/** @param {string} card */
export function playingCard(card) {
  const narrowed = card[0] === "T" ? { textLength: 31, lengthAdjust: "spacingAndGlyphs" } : {};
  return h(
    "svg.card",
    {
      key: card,
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": cardName(card),
      is: { red: "DH".includes(card[1]) },
    },
    h("rect.paper", { width: 100, height: 140, rx: 9 }),
    middle(card),
    h("text.rank", { x: 18, y: 30, "font-size": 31, ...narrowed }, rankOf(card)),
    sign(suitOf(card), 17, 48, 28),
  );
}
