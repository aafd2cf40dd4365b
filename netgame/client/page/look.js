// What the guest has chosen to look at. The page keeps it, since the server forgets it with the connection.

import { send } from "./link.js";
import { change, state } from "./state.js";

/** A and D steer too, but by their place, so on another layout they have other names. */
const KEYS = { kind: "keys", turns: ["←", "→"], compass: ["↑", "←", "↓", "→"] };

/** Change what the guest looks at. The server answers with the sight that follows. @param {Partial<Net.Look>} changes */
export function lookAt(changes) {
  const controls = matchMedia("(pointer: coarse)").matches ? { kind: "touch" } : KEYS;
  change({ look: /** @type {Net.Look} */ ({ ...state.look, ...changes, controls }) });
  send({ type: "look", look: state.look });
}
