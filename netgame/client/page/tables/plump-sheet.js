// Plump's score sheet, a finished deal's result, and the last trick.

import { h } from "../dom.js";
import { say } from "../state.js";
import { colourOf, empty, panel, seatName, symbolOf } from "../widgets.js";
import { sitter } from "./parts.js";
import { playingCard } from "./playing-cards.js";

/** @typedef {import("./plump.js").PlumpTable} PlumpTable */
/** @typedef {import("./plump.js").SheetRow} SheetRow */

/** @param {SheetRow} row @param {number} seat */
function points({ bids, taken, points }, seat) {
  return bids[seat] === taken[seat] || points[seat]
    ? h("b", {}, points[seat])
    : h("span.blot", { title: say("plump") }, "✖\ufe0e");
}

/** @param {PlumpTable} table */
export function scoreSheet(table) {
  const { view } = table;
  const seats = table.names.map((_, seat) => seat);
  /** @param {import("../dom.js").Child} first @param {(seat: number) => import("../dom.js").Child} cell */
  const line = (first, cell, mine = false) =>
    h(
      "tr",
      { is: { mine } },
      h("th", {}, first),
      seats.map((seat) => h("td", {}, cell(seat))),
    );
  const head = (/** @type {number} */ seat) => {
    const who = sitter(table, seat);
    return h("span.name", { style: { color: colourOf(who) } }, symbolOf(who), h("br"), who.name);
  };
  const deals = view.deal_sizes.map((size, deal) => {
    const row = view.sheet[deal];
    if (row) return line(size, (seat) => points(row, seat));
    return line(
      size,
      (seat) => deal === view.deal && view.bids[seat] !== null && say("hasBid", view.bids[seat]),
      deal === view.deal,
    );
  });
  return h(
    "table.figures",
    {},
    line("", head),
    line("Σ", (seat) => h("b.good", {}, view.scores[seat])),
    deals,
  );
}

/** @param {PlumpTable} table @param {SheetRow} row */
export function dealResult(table, row) {
  const lines = row.bids.map((bid, seat) =>
    h(
      ".row",
      { is: { mine: seat === table.view.seat } },
      h(".grow", {}, seatName(sitter(table, seat))),
      h("small", {}, say("took", row.taken[seat], bid)),
      h("span.points", {}, points(row, seat)),
    ),
  );
  return h(".deal-result", {}, lines);
}

/** How a match came to its result: its last deal, and the whole sheet. @param {PlumpTable} table */
export function plumpSheets(table) {
  const { sheet } = table.view;
  if (!sheet.length) return [];
  const last = panel(say("deal", sheet.length), "", dealResult(table, sheet[sheet.length - 1]));
  return [last, panel(say("scoreSheet"), "", scoreSheet(table))];
}

/** @param {PlumpTable} table */
export function lastTrick(table) {
  const trick = table.view.last_trick;
  if (!trick) return empty(say("noTrick"));
  return trick.plays.map(({ seat, card }) =>
    h(
      ".row.played",
      { is: { mine: seat === trick.winner } },
      playingCard(card),
      h(".grow", {}, seatName(sitter(table, seat))),
      seat === trick.winner && h("b.good", {}, say("tookIt")),
    ),
  );
}
