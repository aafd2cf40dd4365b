// A table game with no board of its own: its text, and a button for each legal move.

import { h } from "../dom.js";
import { state } from "../state.js";
import { button, counted } from "../widgets.js";
import { mayPlay, plate, seatsInTurn, tap } from "./parts.js";

/** @param {Timed<Table>} table */
export function plain(table) {
  const { view, picture = [] } = table;
  const moves = view.legal.map((move) =>
    button(move, () => tap(move), { key: move, disabled: !mayPlay(move), is: { primary: state.picked === move } }),
  );
  const plates = seatsInTurn(view).map((seat) => plate(table, seat, counted(view.scores[seat], "point")));
  return [
    h(".plates", {}, plates),
    h(".felt.plain", {}, h("pre", {}, picture.join("\n")), h("p.hint", {}, table.log.at(-1)?.text)),
    h(
      ".controls",
      {},
      h("p.hint", {}, moves.length > 0 && "Tap a move to pick it, and again to play it."),
      h(".moves", {}, moves),
    ),
  ];
}
