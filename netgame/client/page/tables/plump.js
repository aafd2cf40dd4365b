// Plump's table.

import { h } from "../dom.js";
import { hold, isMyTurn, redrawIn, say, state } from "../state.js";
import { button, colourOf, openSheet, primary, symbolOf } from "../widgets.js";
import { mayPlay, plate, play, seatsInTurn, sitter, tap } from "./parts.js";
import { cardName, playingCard, suitOf } from "./playing-cards.js";
import { dealResult, lastTrick, scoreSheet } from "./plump-sheet.js";

/**
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{plays: Play[], winner: number, deal: number, trump_card: string | null}} Trick
 * @typedef {{bids: number[], taken: number[], points: number[]}} SheetRow
 * @typedef {View & {
 *   phase: string, hand: string[], trump_card: string | null, trick: Play[], deal: number, deal_sizes: number[],
 *   dealer: number, bids: (number | null)[], taken: number[], last_trick: Trick | null, sheet: SheetRow[]
 * }} PlumpView
 * @typedef {Table<PlumpView, {refusals: Record<string, string | null>}>} PlumpTable
 * @typedef {PlumpView & {winner?: number, result?: SheetRow}} Moment
 */

/** Of the hold at a deal's end, the part that shows its result. The last trick has the rest. */
const RESULT_SHARE = 2 / 3;

/** What the table shows just now. The view runs ahead of it while a finished trick or deal is held.
 * @param {PlumpTable} table @returns {Moment} */
function momentOf(table) {
  const { view } = table;
  const last = view.last_trick;
  const event = view.events.at(-1)?.kind;
  if (!last || !(event === "end" || (hold() && (event === "trick" || event === "deal")))) return view;
  const trick = { ...view, phase: "held", trick: last.plays, winner: last.winner };
  if (event !== "deal") return trick;
  const row = view.sheet[last.deal];
  const untilResult = hold() - table.hold * RESULT_SHARE;
  redrawIn(untilResult);
  const dealer = (view.dealer + view.players - 1) % view.players;
  const ended = { ...trick, deal: last.deal, trump_card: last.trump_card, dealer, hand: [], ...row };
  return untilResult > 0 ? ended : { ...ended, result: row };
}

/** @param {PlumpTable} table @param {Moment} moment @param {number} seat */
function seatPlate(table, moment, seat) {
  const [bid, taken] = [moment.bids[seat], moment.taken[seat]];
  const is = { good: taken === bid && moment.phase !== "bidding", bad: bid !== null && taken > bid };
  const tricks =
    bid === null ? say("noBid") : moment.phase === "bidding" ? say("hasBid", bid) : say("tricks", taken, bid);
  const dealer = seat === moment.dealer && h("span.dealer", { title: say("dealer") }, say("dealerMark"));
  return plate(table, seat, [h("b", { is }, tricks), `· ${say("pts", moment.scores[seat])}`, dealer]);
}

/** @param {PlumpTable} table @param {Moment} moment */
function trick(table, moment) {
  const places = seatsInTurn(moment).map((seat) => {
    const who = sitter(table, seat);
    const played = moment.trick.find((one) => one.seat === seat);
    const label = seat === moment.winner ? say("takesIt") : played && played === moment.trick[0] && say("first");
    return h(
      ".spot",
      { key: seat, style: { color: colourOf(who) }, is: { winner: seat === moment.winner, own: seat === moment.seat } },
      h(".slot", {}, played ? playingCard(played.card) : symbolOf(who)),
      h("span.under", {}, played && symbolOf(who), label && ` ${label}`),
    );
  });
  return h(".trick", {}, places);
}

/** @param {Moment} moment */
function facts({ trump_card, deal, deal_sizes, bids }) {
  const size = deal_sizes[deal];
  const bid = bids.reduce((/** @type {number} */ sum, one) => sum + (one ?? 0), 0);
  return h(
    ".facts",
    {},
    trump_card && playingCard(trump_card),
    h("b.trump", {}, trump_card ? say("trump", suitOf(trump_card)) : say("noTrump")),
    h("p", {}, h("b", {}, say("dealOf", deal + 1, deal_sizes.length)), h("br"), say("cardsAndBids", size, bid)),
  );
}

/** @param {PlumpTable} table */
function bidding(table) {
  const bids = Array.from({ length: table.view.hand.length + 1 }, (_, bid) => {
    const move = `bid ${bid}`;
    const is = { primary: state.picked === move && mayPlay(move), barred: !mayPlay(move) };
    return button(bid, () => tap(move), { is, "aria-label": say("bid", bid) });
  });
  return h(".bids", {}, bids);
}

/** @param {PlumpTable} table @param {Moment} moment */
function controls(table, moment) {
  const { picked } = state;
  const choosing = isMyTurn() && moment.phase !== "bidding";
  const hand = moment.hand.map((card) => {
    const is = { picked: picked === card, barred: choosing && !mayPlay(card) };
    return h("button.held", { key: card, type: "button", is, onclick: () => tap(card) }, playingCard(card));
  });
  const bid = picked.startsWith("bid");
  const wanted = say(!isMyTurn() ? "wait" : choosing ? "pickCard" : "pickBid");
  const label = !mayPlay(picked) ? wanted : bid ? say("bid", picked.slice(4)) : say("play", cardName(picked));
  const current = () => /** @type {PlumpTable} */ (state.table ?? table);
  return h(
    ".controls",
    {},
    h(".hand", { is: { two: hand.length > 5 } }, hand),
    h(
      ".buttons",
      {},
      button(say("scores"), () => openSheet(say("scoreSheet"), () => scoreSheet(current()))),
      button(say("lastTrick"), () => openSheet(say("lastTrick"), () => lastTrick(current()))),
      moment.seat !== null && primary(label, () => play(picked), { disabled: !mayPlay(picked) }),
    ),
  );
}

/** @param {PlumpTable} table */
export function plump(table) {
  const moment = momentOf(table);
  const refusal = table.advice.refusals[state.picked];
  const plates = seatsInTurn(moment).map((seat) => seatPlate(table, moment, seat));
  const bids = moment.phase === "bidding" && isMyTurn();
  const middle = moment.result
    ? dealResult(table, moment.result)
    : [facts(moment), bids ? bidding(table) : trick(table, moment)];
  return [
    h(".plates", {}, plates),
    h(".felt", {}, middle, refusal && h("p.why", { role: "alert" }, refusal)),
    controls(table, moment),
  ];
}
