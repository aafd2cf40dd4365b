// Two thumbs, or a keyboard, as the bits of a `keys` request.

import { arenaGame, mySeat, redraw, state } from "../state.js";
import { press } from "./round.js";

export const [LEFT, RIGHT] = [1, 2];
const [EAST, SOUTH, WEST, NORTH] = [4, 8, 16, 32];
/** By their place on the keyboard, whatever its layout. @type {Record<string, number>} */
const TURNS = { ArrowLeft: LEFT, ArrowRight: RIGHT, KeyA: LEFT, KeyD: RIGHT };
/** @type {Record<string, number>} */
const COMPASS = { ArrowLeft: WEST, ArrowRight: EAST, ArrowUp: NORTH, ArrowDown: SOUTH, KeyA: LEFT, KeyD: RIGHT };
/** How far past the screen's middle a thumb must slide to change sides, so that one which rests there does not. */
const SLIDE_PIXELS = 24;

/** @type {Map<number | string, number>} By finger or key. */
const down = new Map();
export let held = 0;

/** @param {number | string} which @param {number} bit 0 to let go */
function set(which, bit) {
  if (bit === (down.get(which) ?? 0)) return;
  const [before, game] = [held, arenaGame()];
  if (bit) down.set(which, bit);
  else down.delete(which);
  held = [...down.values()].reduce((bits, one) => bits | one, 0);
  // In Tron a second finger on a side that is held is another turn. Lifting one of the two is not.
  const again = before & bit && game?.compass;
  if (again) press(held & ~bit);
  if (game && (again || held !== before)) press(held);
  redraw();
}

/** Say again what is held, after a drop or at a new match. In Tron that would be a turn that nobody tapped. */
export function resendKeys() {
  const game = arenaGame();
  if (game && !(held && game.compass)) press(held);
}

function letGo() {
  for (const which of [...down.keys()]) set(which, 0);
}

/** @param {PointerEvent} event */
const sideOf = (event) => (event.clientX < innerWidth / 2 ? LEFT : RIGHT);

/** @param {PointerEvent} event */
export function onpointerdown(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (mySeat() && !target.closest("button"))
    set(event.pointerId, Number(target.closest(".pad")?.getAttribute("data-side") ?? sideOf(event)));
}

// In Kurve a thumb can slide from one half to the other. In Tron that would be a turn that nobody tapped.
addEventListener("pointermove", (event) => {
  const slides = event.pointerType === "touch" && down.has(event.pointerId) && !arenaGame()?.compass;
  if (slides && Math.abs(event.clientX - innerWidth / 2) > SLIDE_PIXELS) set(event.pointerId, sideOf(event));
});
addEventListener("pointerup", (event) => set(event.pointerId, 0));
addEventListener("pointercancel", (event) => set(event.pointerId, 0));
addEventListener("keyup", (event) => set(event.code, 0));
addEventListener("blur", letGo);
addEventListener("keydown", (event) => {
  const game = state.sheet || state.sight?.opened ? null : arenaGame();
  const bit = game && (game.compass ? COMPASS : TURNS)[event.code];
  if (!bit || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  set(event.code, bit);
});

// A thumb that rests on the glass would otherwise select, magnify or open a menu.
for (const kind of ["touchstart", "contextmenu"]) {
  const stop = (/** @type {Event} */ event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.closest(".arena") && !target.closest("button")) event.preventDefault();
  };
  addEventListener(kind, stop, { passive: false });
}
