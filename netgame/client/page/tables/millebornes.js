// Mille Bornes' table.

import { h } from "../dom.js";
import { hold, isMyTurn, now, redraw, redrawIn, say, state } from "../state.js";
import { button, colourOf, openSheet, panel, primary, symbolOf } from "../widgets.js";
import { mayPlay, play, sitter, tap } from "./parts.js";
import { lane, pictogram, raceCard } from "./road.js";

/**
 * @typedef {{
 *   seats: number[], km: number, distance: string[], moving: boolean, hazard: string | null, limited: boolean,
 *   battle_top: string | null, limit_top: string | null, safeties: string[], coups: string[]
 * }} Car
 * @typedef {{deal: number, cars: {seats: number[], points: Record<string, number>, total: number}[]}} Sheet
 * @typedef {View & {
 *   phase: string, hand: string[], drawn: string[], car: number | null, cars: Car[], trip: number, deal: number,
 *   target: number, draw_pile: number, discard_top: string | null, last_deal: Sheet | null,
 *   pending: {hazard: string, attacker: number} | null
 * }} RaceView
 * @typedef {{
 *   cards: Record<string, {effect: string, obstacle: string, warning: string, targets: number[] | null}>, needs: string[],
 *   safety: string | null, titles: Record<string, string>, items: Record<string, string>,
 *   hit: {n: number, card: string, seat: number, outlook: string} | null
 * }} Advice
 * @typedef {Table<RaceView, Advice>} RaceTable
 */

/** For this long a question takes no answer that costs something: the tap was meant for a card. */
const GUARD_SECONDS = 0.7;
/** The hit that has been answered or put away, and the safety whose discard has been warned of. */
let [seen, warned] = ["", ""];

/** @param {RaceTable} table */
const hitId = ({ match, advice }) => `${match} ${advice.hit?.n}`;

/** @param {RaceTable} table @param {Sheet} sheet */
function scoreSheet(table, { cars }) {
  /** @param {string} label @param {(car: Sheet["cars"][number]) => import("../dom.js").Child} cell */
  const line = (label, cell, mine = false) =>
    h(
      "tr",
      { is: { mine } },
      h("th", {}, label),
      cars.map((car) => h("td", {}, cell(car))),
    );
  const head = (/** @type {{seats: number[]}} */ { seats }) => {
    const who = sitter(table, seats[0]);
    const names = seats.map((seat) => h("span.name", {}, table.names[seat]));
    return h("span", { style: { color: colourOf(who) } }, symbolOf(who), names);
  };
  const items = Object.entries(table.advice.items).filter(([item]) => cars.some((car) => car.points[item]));
  return h(
    "table.figures.items",
    {},
    line("", head),
    items.map(([item, label]) => line(label, (car) => car.points[item] || "–")),
    line(say("dealTotal"), (car) => car.total),
    line(say("matchTotal"), (car) => table.view.scores[car.seats[0]], true),
  );
}

/** How a match came to its result: its last deal. @param {RaceTable} table */
export function raceSheets(table) {
  const sheet = table.view.last_deal;
  return sheet ? [panel(say("deal", sheet.deal), "", scoreSheet(table, sheet))] : [];
}

/** Coup fourré or pass, and finish or extend. @param {RaceTable} table */
function question(table) {
  const { view, advice } = table;
  const reply = (/** @type {string} */ move) => {
    seen = hitId(table);
    play(move);
  };
  const guarded = state.movedAt + GUARD_SECONDS - now();
  redrawIn(guarded);
  const answer = (/** @type {Label} */ move, make = button, harmless = false) =>
    make(say(move), () => reply(move), { key: move, disabled: guarded > 0 && !harmless });
  const able = view.legal.includes("coup");
  const cards = view.pending ? [view.pending.hazard, able && advice.safety] : [];
  const answers = !view.pending
    ? [answer("extend"), answer("finish", primary)]
    : able
      ? [answer("pass"), answer("coup", primary, true)]
      : [answer("pass", primary, true)];
  return h(
    ".controls.question",
    { is: { hit: view.pending && !able } },
    h(
      ".asked",
      {},
      cards.map((card) => card && raceCard(card, advice.titles[card])),
      h(
        "p",
        {},
        h("b", {}, say(!view.pending ? "finishOrExtend" : able ? "mayCoup" : "youAreHit")),
        state.sight?.screen.status.text,
      ),
    ),
    h(".buttons", {}, answers),
  );
}

/** The question's time ran out, so the hit stays as news. @param {RaceTable} table */
function missedHit(table) {
  const { hit, titles } = table.advice;
  if (!hit || hitId(table) === seen) return null;
  const putAway = () => {
    seen = hitId(table);
    redraw();
  };
  const words = h("p", {}, h("b", {}, say("youAreHit")), say("hitBy", table.names[hit.seat], hit.outlook));
  return h(
    ".controls.question.hit",
    {},
    h(".asked", {}, raceCard(hit.card, titles[hit.card]), words),
    h(".buttons", {}, primary(say("ok"), putAway)),
  );
}

/** The move that plays a card, if it needs no choice of whom to hit. @param {RaceTable} table @param {string} card */
function moveOf({ advice }, card) {
  const targets = advice.cards[card]?.targets;
  return targets?.length === 1 ? `${card} ${targets[0]}` : card;
}

/** @param {RaceTable} table @param {string} card the picked one */
function controls(table, card) {
  const { view, advice } = table;
  const hand = view.hand.map((held, index) => {
    const id = `${held}#${view.hand.slice(0, index).filter((other) => other === held).length}`;
    const is = { picked: state.picked === id, barred: advice.cards[held].obstacle };
    const fresh = view.drawn.includes(held) && view.hand.lastIndexOf(held) === index && h("span.note", {}, say("new"));
    const onclick = () => tap(id, moveOf(table, held));
    return h("button.held", { key: id, type: "button", is, onclick }, raceCard(held, advice.titles[held]), fresh);
  });
  const about = advice.cards[card];
  const aiming = (about?.targets?.length ?? 0) > 1;
  const attempt = `${table.match} ${table.turn} ${card}`;
  const warning = warned === attempt && about?.warning;
  const words = warning || (aiming ? say("aim") : about?.obstacle || about?.effect);
  const throwAway = () => {
    if (warning || !about.warning) return play(discard);
    warned = attempt;
    redraw();
  };
  const stuck = view.hand.every((held) => advice.cards[held].obstacle);
  const wanted = say(!isMyTurn() ? "wait" : stuck ? "pickDiscard" : "pickCard");
  const [move, discard] = [moveOf(table, card), `discard ${card}`];
  return h(
    ".controls",
    {},
    h("p.hint", { is: { bad: warning || about?.obstacle, needs: !about } }, words ?? advice.needs[view.car ?? 0]),
    h(".hand", {}, hand),
    h(
      ".buttons",
      {},
      button(say("discard"), throwAway, { disabled: !mayPlay(discard) }),
      primary(about ? say("play", advice.titles[card]) : wanted, () => play(move), {
        disabled: !mayPlay(move),
      }),
    ),
  );
}

/** The discards and what lies in front of your car, where there is room for them. @param {RaceTable} table */
function piles({ view, advice }) {
  const car = view.cars[view.car ?? -1];
  /** @param {Label} label @param {(string | null)[]} cards */
  const pile = (label, cards) => {
    const faces = cards.map((card) => (card ? raceCard(card, advice.titles[card]) : h(".slot")));
    return h(".labelled", {}, h(".fan", {}, faces), say(label));
  };
  const own = car && [pile("yourCar", [car.battle_top]), pile("limit", [car.limit_top])];
  return h(
    ".piles",
    {},
    pile("discard", [view.discard_top]),
    own,
    car && pile("safeties", car.safeties.length ? car.safeties : [null]),
  );
}

/** @param {RaceTable} table */
function facts(table) {
  const { deal, trip, target, draw_pile, discard_top, last_deal } = table.view;
  const onclick = last_deal && (() => openSheet(say("deal", last_deal.deal), () => scoreSheet(table, last_deal)));
  const goal = [target ? say("matchTo", target) : say("oneDeal"), last_deal && ` · ${say("toScores")}`];
  return h(
    "button.scenery",
    { type: "button", onclick, disabled: !last_deal },
    h(
      ".skyline",
      {},
      h("p.grow", {}, h("b", {}, say("trip", deal, trip)), h("br"), goal),
      h("p", {}, say("drawPile", draw_pile)),
      discard_top && pictogram(discard_top, say("discarded", table.advice.titles[discard_top])),
    ),
    piles(table),
  );
}

/** @param {RaceTable} table */
export function millebornes(table) {
  const { view, advice } = table;
  const [card] = state.picked.split("#");
  const lanes = view.cars.map((_, index) => {
    const move = `${card} ${index}`;
    return lane(table, index, advice.cards[card]?.targets && mayPlay(move) ? () => play(move) : null);
  });
  const scored = hold() > 0 && view.events.at(-1)?.kind === "deal" && view.last_deal;
  return [
    h(".race", {}, facts(table), scored ? scoreSheet(table, scored) : lanes),
    view.seat !== null &&
      (isMyTurn() && view.phase !== "turn" ? question(table) : (missedHit(table) ?? controls(table, card))),
  ];
}
