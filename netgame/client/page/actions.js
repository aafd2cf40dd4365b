// What the model's actions and questions do, and the rows and buttons that offer them.

import { h } from "./dom.js";
import { send } from "./link.js";
import { editEvent, lookAt, redraft } from "./look.js";
import { showRules } from "./screens/rules.js";
import { gameOf, myName, say, state } from "./state.js";
import { pickWay } from "./ways.js";
import {
  button,
  choice,
  closeSheet,
  empty,
  medal,
  openSheet,
  panel,
  seatName,
  symbol,
  tile,
  typing,
} from "./widgets.js";

/** Beside a name there is no room for a longer label. If its action only asks, the whole row is the button. */
const SHORT_LABEL = 6;
/** @type {Record<string, string>} */
const MARKS = { ready: "✓", won: "★" };

/** Do each part of the action that is set. @param {Net.Action} action */
export function act({ request, look, opens, question }) {
  if (request) send(request);
  if (look) lookAt(look);
  if (opens === "planner") redraft({ open: true });
  if (opens === "rules") showRules();
  if (question) ask(question);
}

/** @param {Net.Action} action @param {typeof button} make */
export function offer(action, make = button) {
  const is = { primary: action.tone === "primary", danger: action.tone === "danger" };
  const props = { key: `${action.id} ${action.label}`, is, "aria-pressed": action.tone === "on" && "true" };
  const { label, colour } = action;
  if (typeof colour !== "number") return make(label, () => act(action), props);
  return make([symbol({ colour }), h("small", {}, label)], () => act(action), { ...props, "aria-label": label });
}

/** The screen's actions at its foot, with the main one largest and last. @param {Net.Action[]} actions
 * @param {import("./dom.js").Part[]} more buttons of the page's own */
export function footer(actions, more = []) {
  const main = actions.find(({ tone }) => tone === "primary" || tone === "on");
  const others = actions.filter((action) => action !== main).reverse();
  const small = [...more, ...others.map((action) => offer(action))];
  const buttons = small.length > 0 && h(".buttons", {}, small);
  return (buttons || main) && h("footer", {}, buttons, main && offer(main));
}

/** Send an action's request with the game that was picked. The owner first sees an event's options and length.
 * @param {Net.Action} action @param {string} game @param {Net.Way["options"]} options */
function sendWithGame({ request, label }, game, options) {
  const sendWith = (/** @type {object} */ fields) => send(/** @type {Outgoing} */ ({ ...request, ...fields }));
  if (state.sight?.opened?.kind === "desk") editEvent({ game, options }, label, sendWith);
  else sendWith(request?.type === "create" ? { game, options } : { game });
}

/** @param {Net.Question} question */
function answers({ actions = [], fills, several, cancel = say("cancel") }) {
  const [first] = actions;
  const request = /** @type {Outgoing} */ (first?.request);
  if (fills === "game")
    return [gamePicker((game, options) => sendWithGame(first, game, options), request.type === "invite")];
  const typed = (/** @type {string} */ value) => {
    closeSheet();
    send({ ...request, [String(fills)]: value });
  };
  if (fills) return [typing(request.type, first.label, typed, { type: fills === "key" ? "password" : "text" })];
  const choices = actions.map((action) => offer(action, several ? button : choice));
  if (typeof first?.colour === "number") return [h(".faces", {}, choices)];
  return [...choices, cancel && choice(several ? say("done") : cancel, () => {})];
}

/** The question of that title, if it is on offer. @param {Net.Sight | null} sight @param {string} title */
export function offered(sight, title) {
  const actions = sight ? [...sight.screen.actions, ...sight.menu, ...sight.audience] : [];
  return actions.find(({ question }) => question?.title === title)?.question;
}

/** Open a question. While the screen offers one of its title, that newer one is shown. @param {Net.Question} asked */
export function ask(asked) {
  const content = () => {
    const question = offered(state.sight, asked.title) ?? asked;
    return [question.text && h("p", {}, question.text), ...answers(question)];
  };
  openSheet(asked.title, content, asked.fills === "text" || asked.fills === "name" ? "typing" : "");
}

/** @param {(game: string, options: Net.Way["options"]) => void} pick
 * @param {boolean} inviting an invitation is to no game for one, and carries no options */
export function gamePicker(pick, inviting = false) {
  const option = (/** @type {Net.Game} */ game) => {
    const words = [h("b", {}, game.title), h("small", {}, game.blurb), h("small.span", {}, game.players)];
    const picked = () =>
      game.ways.length && !inviting ? pickWay(game.name, (options) => pick(game.name, options)) : pick(game.name, {});
    return choice([tile(game), ...words], picked, { is: { game: true } });
  };
  return h(".games", {}, state.catalogue.games.filter((game) => !(inviting && game.solo)).map(option));
}

/** A person, seat, room or event in a list. @param {Net.Row} listed @param {() => void} [pick] in place of its action */
export function row(listed, pick) {
  const { name, note, aside, place, points, gained, was, state: mark = "", colour, team, game, action } = listed;
  const mine = name === myName() && !game;
  const climbed = was && place ? was - place : 0;
  const title = typeof colour === "number" ? seatName({ name, colour, team }) : h("b.name", {}, name);
  const beside = action && (!action.question || (action.label !== name && action.label.length <= SHORT_LABEL));
  const onclick = pick ?? (action && !beside ? () => act(action) : null);
  const is = { mine: mine || mark === "on", room: game, moved: climbed };
  return h(
    onclick ? "button.row" : ".row",
    { key: name, onclick, is, style: { "--climbed": climbed } },
    Boolean(place) && medal(Number(place)),
    game && tile(gameOf(game)),
    h(".grow", {}, title, note && h("small.note-line", {}, note), game && aside && h("small.note-line", {}, aside)),
    climbed !== 0 && h(`small.${climbed > 0 ? "good" : "bad"}`, {}, climbed > 0 ? `▲${climbed}` : `▼${-climbed}`),
    gained ? h("small.award", { title: aside }, `+${gained}`) : !game && aside && h("small", {}, aside),
    mark in MARKS && h("b.good", {}, MARKS[mark]),
    mark === "waiting" && h("small", {}, say("notReady")),
    typeof points === "number" && h("b.points", {}, points),
    beside && !mine && offer(action),
  );
}

/** @param {Net.Row[]} rows */
export const rowsOf = (rows) => rows.map((listed) => row(listed));

/** @param {Net.Section} section */
export const section = ({ title, aside, rows, note }) => panel(title, aside, rowsOf(rows), note && empty(note));
