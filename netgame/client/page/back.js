// The browser's Back, which is also a swipe from a phone's edge: it closes what is open, and asks before it leaves.

import { h } from "./dom.js";
import { putAway } from "./look.js";
import { leave } from "./session.js";
import { arenaGame, mySeat, say, state } from "./state.js";
import { choice, openSheet } from "./widgets.js";

/** Entries in the history above the page's own: for a sheet, for what it was opened from, and for the question. */
const SPARE_ENTRIES = 4;

const depth = () => Number(history.state?.depth ?? 0);

/** Add the entries that Back will use up. Chrome skips those that a page has added without being touched. */
function topUp() {
  if (!navigator.userActivation?.isActive && navigator.userActivation) return;
  for (let next = depth() + 1; next <= SPARE_ENTRIES; next++) history.pushState({ depth: next }, "");
}

function leavePage() {
  leave();
  history.go(-depth() - 1);
}

function ask() {
  const playing = mySeat() && state.sight?.stage?.playing;
  openSheet(say("leavePage"), () => [
    h("p", {}, say(playing ? "leaveMatchText" : "leavePageText")),
    choice(say("stay"), () => {}, { is: { primary: true } }),
    choice(say("leave"), leavePage, { is: { danger: true } }),
  ]);
}

addEventListener("popstate", () => {
  if (location.hash) return; // A scanned link, which is no step back.
  if (!state.sight) return history.go(-depth() - 1);
  // A steering thumb often slips into a swipe from the edge, and a question would cover the pads.
  const slipped = arenaGame() && mySeat() && depth() === SPARE_ENTRIES - 1;
  if (!putAway() && !slipped) ask();
});
for (const kind of ["pointerup", "keydown"]) addEventListener(kind, topUp, true);
