// TicTacToe's board.

import { h } from "../dom.js";
import { isMyTurn, say, state } from "../state.js";
import { colourOf, primary } from "../widgets.js";
import { mayPlay, plate, play, sitter, tap } from "./parts.js";

const MARKS = ["X", "O"];
const SHAPES = ["M26 26 74 74M74 26 26 74", "M50 23a27 27 0 1 0 .01 0"];

/** @param {Table<View & {board: string[], line: number[]}>} table */
export function tictactoe(table) {
  const { view } = table;
  const squares = view.board.map((mark, index) => {
    const move = String(index + 1);
    const picked = state.picked === move;
    const seat = mark ? MARKS.indexOf(mark) : picked ? view.seat : null;
    const shape = seat !== null && h("path", { d: SHAPES[seat], stroke: colourOf(sitter(table, seat)) });
    const is = { picked, won: view.line.includes(index + 1) };
    const props = { type: "button", is, disabled: !mayPlay(move), "aria-label": say("square", move, mark).trim() };
    const number = !mark && h("small", {}, move); // Hints and the log name a square by it.
    const drawing = h("svg", { viewBox: "0 0 100 100" }, shape);
    return h("button.square", { ...props, onclick: () => tap(move) }, number, drawing);
  });
  const label = say(isMyTurn() && !state.picked ? "pickSquare" : "endTurn");
  const plates = MARKS.map((mark, seat) => plate(table, seat, say(seat === view.seat ? "youPlay" : "plays", mark)));
  return [
    h(".plates", {}, plates),
    h(".felt", {}, h(".squares", {}, squares)),
    h(
      ".controls",
      {},
      view.seat !== null && primary(label, () => play(state.picked), { disabled: !mayPlay(state.picked) }),
    ),
  ];
}
