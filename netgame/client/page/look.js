// What the guest has chosen to look at. The page keeps it, since the server forgets it with the connection.

import { send } from "./link.js";
import { change, refuse, say, state } from "./state.js";

/** Within the limit on a request. Only the draft of a cup can reach it. */
const LOOK_BYTES = 3900;
/** A and D steer too, but by their place, so on another layout they have other names. */
const KEYS = { kind: "keys", turns: ["←", "→"], compass: ["↑", "←", "↓", "→"] };

/** Change what the guest looks at. The server answers with the sight that follows.
 * @param {Partial<Net.Look>} changes @param {Net.Draft} draft */
export function lookAt(changes, draft = state.draft) {
  const controls = matchMedia("(pointer: coarse)").matches ? { kind: "touch" } : KEYS;
  const look = /** @type {Net.Look} */ ({ ...state.look, ...changes, controls });
  const message = { type: "look", look, draft };
  if (JSON.stringify(message).length > LOOK_BYTES) return refuse(say("draftFull"));
  change({ look, draft });
  send(message);
}

/** @param {Partial<Net.Draft>} changes */
export const redraft = (changes) => lookAt({}, { ...state.draft, ...changes });

/** Open an event's options. @param {Net.Event} event @param {string} verb @param {(event: Net.Event) => void} done */
export function editEvent(event, verb, done) {
  change({ editor: { verb, done } });
  redraft({ editing: event });
}

/** Close the topmost thing that lies over the guest's screen. Returns whether there was one. */
export function putAway() {
  if (state.sheet) change({ sheet: null });
  else if (!state.look.opened) return false;
  else if (state.drafting && state.draft.editing) redraft({ editing: null });
  else if (state.drafting && state.draft.open) redraft({ open: false });
  else lookAt({ opened: "" });
  return true;
}
