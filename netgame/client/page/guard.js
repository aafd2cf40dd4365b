// Keeps a tap that was meant for one screen from landing on the next.

import { h } from "./dom.js";
import { isBefore, now, state } from "./state.js";

/** For this long the place of a button that has just been tapped takes no second tap. */
const DOUBLE_TAP_SECONDS = 0.45;
/** A screen that comes within this time of a tap is taken to be its answer. */
const ANSWER_SECONDS = 1;
/** For this long a screen that has come unasked takes no tap. Each tap that it refuses adds `DOUBLE_TAP_SECONDS`. */
const UNASKED_SECONDS = 1;
const LONGEST_SECONDS = 3;
/** These are meant to be tapped again at once. */
const REPEATED = ".setting .icon, .ticks, .match > :not(.bar), form";

let tapped = { at: -Infinity, x: 0, y: 0, once: false };
let shown = "";
let [cameAt, until] = [-Infinity, -Infinity];

addEventListener(
  "click",
  ({ target, detail, clientX, clientY }) => {
    const element = /** @type {Element} */ (target);
    if (element.closest("button, .shade")) {
      tapped = { at: now(), x: clientX, y: clientY, once: detail > 0 && !element.closest(REPEATED) };
    }
  },
  true,
);

function keepUp() {
  until = Math.min(Math.max(until, now() + DOUBLE_TAP_SECONDS), cameAt + LONGEST_SECONDS);
}

/** What lies over the page to catch such a tap, if one may come. @param {import("./dom.js").Part} screen */
export function shield({ props }) {
  const asks = state.sight?.invitation?.sent === false;
  const surface = `${props.key} ${state.sight?.opened ? "" : state.sight?.screen.key} ${asks} ${state.announcement?.until}`;
  if (surface !== shown) {
    // In a match every touch must count at once, and a first tap there only picks.
    const safe = !shown || shown.startsWith("door") || (!asks && /\b(arena|match)\b/.test(props.class));
    const asked = now() < tapped.at + ANSWER_SECONDS && !shown.startsWith("arena");
    [shown, cameAt, until] = [surface, now(), safe || asked ? -Infinity : now() + UNASKED_SECONDS];
  }
  if (isBefore(until)) return h(".shield.whole", { key: "whole", onpointerdown: keepUp });
  const style = { left: `${tapped.x}px`, top: `${tapped.y}px` };
  return tapped.once && isBefore(tapped.at + DOUBLE_TAP_SECONDS) && h(".shield", { style });
}
