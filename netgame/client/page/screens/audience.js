// What a guest can do about a match that others are playing, and the last thing that was called out in it.

import { offer } from "../actions.js";
import { h } from "../dom.js";
import { state } from "../state.js";

/** @param {boolean} watching whether the guest has no seat in the match on their screen, and so time to read */
export function audience(watching = false) {
  const { audience: actions, aside } = /** @type {Net.Sight} */ (state.sight);
  if (!actions.length && !(watching && aside)) return null;
  const buttons = actions.map((action) => offer(action));
  const call = watching && h("p.call", { role: "status" }, aside);
  return h(".audience", {}, call, buttons.length > 0 && h(".buttons", {}, buttons));
}
