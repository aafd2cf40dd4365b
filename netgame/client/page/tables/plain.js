// A table game with no board of its own: its text, and a button for each legal move.

import { h } from "../dom.js";
import { say, state } from "../state.js";
import { button } from "../widgets.js";
import { mayPlay, plate, seatsInTurn, tap } from "./parts.js";

/** @param {Table<View, {picture?: string[]}>} table */
export function plain(table) {
  const { view, advice } = table;
  const moves = view.legal.map((move) =>
    button(move, () => tap(move), { key: move, disabled: !mayPlay(move), is: { primary: state.picked === move } }),
  );
  const plates = seatsInTurn(view).map((seat) => plate(table, seat, say("points", view.scores[seat])));
  return [
    h(".plates", {}, plates),
    h(".felt.plain", {}, h("pre", {}, advice.picture?.join("\n")), h("p.hint", {}, table.log.at(-1)?.text)),
    h(".controls", {}, h("p.hint", {}, moves.length > 0 && say("pickMove")), h(".moves", {}, moves)),
  ];
}
