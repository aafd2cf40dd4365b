// Behind the owner's desk: a cup of one's own, and an event's options. The server puts the draft into words.

import { footer, gamePicker, row } from "../actions.js";
import { h } from "../dom.js";
import { editEvent, redraft } from "../look.js";
import { gameOf, say, state } from "../state.js";
import { wayRow } from "../ways.js";
import { button, choice, empty, openSheet, panel, primary, tile } from "../widgets.js";
import { settingRows } from "./room.js";

/** Put events in place of one of the draft's, or of its final. @param {number} index @param {Net.Event[]} others */
function swap(index, ...others) {
  const { events } = state.draft;
  if (index >= events.length) return redraft({ final: others[0] ?? null });
  redraft({ events: [...events.slice(0, index), ...others, ...events.slice(index + 1)] });
}

/** @param {number} from @param {number} to */
function move(from, to) {
  const events = [...state.draft.events];
  events.splice(to, 0, ...events.splice(from, 1));
  redraft({ events });
}

/** @param {Net.Row} listed @param {number} index */
function eventRow(listed, index) {
  const { events, final } = state.draft;
  const event = events[index] ?? final;
  const choices = () => [
    choice(say("options"), () => editEvent(event, say("done"), (edited) => swap(index, edited))),
    index > 0 && index < events.length && choice(say("earlier"), () => move(index, index - 1)),
    index < events.length - 1 && choice(say("later"), () => move(index, index + 1)),
    choice(say("remove"), () => swap(index), { is: { danger: true } }),
  ];
  return row(listed, () => openSheet(listed.name, choices));
}

/** @param {Net.Planner} planner */
export function planner({ main, actions, has_room }) {
  const { events, final } = state.draft;
  /** @param {Label} label @param {(event: Net.Event) => void} take */
  const pick = (label, take, disabled = false) => {
    const picker = () => gamePicker((game, options) => take({ game, options }));
    return button(say(label), () => openSheet(say(label), picker), { disabled });
  };
  const adders = [
    pick("addGame", (event) => redraft({ events: [...events, event] }), !has_room),
    pick(final ? "otherFinal" : "addFinal", (event) => redraft({ final: event })),
  ];
  const rows = main.rows.map((listed, index) => eventRow(listed, index));
  return [
    h(".columns", {}, panel(main.title, main.aside, rows, main.note && empty(main.note))),
    footer(actions, adders),
  ];
}

/** @param {Net.EventOptions} screen */
export function eventOptions({ game, subheading, status, main, settings }) {
  const { editing } = state.draft;
  if (!editing) return [];
  /** @type {import("./room.js").Setter} */
  const set = (key, value) =>
    redraft({ editing: { game, options: { ...state.draft.editing?.options, [key]: value } } });
  const done = () => {
    redraft({ editing: null });
    state.editor.done(editing);
  };
  const pick = (/** @type {Net.Way["options"]} */ options) =>
    redraft({ editing: { game, options: { ...editing.options, ...options } } });
  const about = wayRow(game, main, pick) ?? h(".row.room", {}, tile(gameOf(game)), h(".grow", {}, subheading));
  const newest = () => (state.drafting?.kind === "event" ? state.drafting.settings : []);
  return [
    h(".columns", {}, panel(main.title, "", about, settingRows(game, settings, newest, set))),
    h("p.awaited", {}, status.text),
    h("footer", {}, primary(state.editor.verb, done)),
  ];
}
