// What the model's actions and questions do, and the rows and buttons that offer them.

import { h } from "./dom.js";
import { send } from "./link.js";
import { lookAt } from "./look.js";
import { showRules } from "./screens/rules.js";
import { gameOf, myName, say, state } from "./state.js";
import { button, choice, closeSheet, empty, medal, openSheet, panel, seatName, tile, typing } from "./widgets.js";

/** A longer label does not fit beside a name, so the whole row becomes the button. */
const SHORT_LABEL = 6;
/** @type {Record<string, string>} */
const MARKS = { ready: "✓", won: "★" };

/** Do each part of the action that is set. @param {Net.Action} action */
export function act({ request, look, opens, question }) {
  if (request) send(request);
  if (look) lookAt(look);
  if (opens === "rules") showRules();
  if (question) ask(question);
}

/** @param {Net.Action} action @param {typeof button} make */
export function offer(action, make = button) {
  const is = { primary: action.tone === "primary", danger: action.tone === "danger" };
  const props = { key: `${action.id} ${action.label}`, is, "aria-pressed": action.tone === "on" && "true" };
  return make(action.label, () => act(action), props);
}

/** The screen's actions at its foot, with the main one largest and last. @param {Net.Action[]} actions */
export function footer(actions) {
  const main = actions.find(({ tone }) => tone === "primary" || tone === "on");
  const others = actions.filter((action) => action !== main).reverse();
  const row = others.map((action) => offer(action));
  return actions.length > 0 && h("footer", {}, row.length > 0 && h(".buttons", {}, row), main && offer(main));
}

/** @param {Net.Question} asked */
export function ask(asked) {
  const content = () => {
    const offered = state.sight?.screen.actions.find(({ question }) => question?.title === asked.title);
    const { text, actions = [], fills, cancel = say("cancel") } = offered?.question ?? asked;
    const request = /** @type {Outgoing} */ (actions[0]?.request);
    if (fills === "game") return gamePicker((game) => send({ ...request, game }), request.type !== "invite");
    const typed = (/** @type {string} */ value) => {
      closeSheet();
      send({ ...request, [/** @type {string} */ (fills)]: value });
    };
    const answers = fills
      ? typing(asked.title, actions[0].label, typed, { type: fills === "key" ? "password" : "text" })
      : actions.map((action) => offer(action, choice));
    return [text && h("p", {}, text), answers, cancel && !fills && choice(cancel, () => {})].flat();
  };
  openSheet(asked.title, content, asked.fills === "text" ? "typing" : "");
}

/** @param {(game: string) => void} pick @param {boolean} solos whether games for one are offered */
export function gamePicker(pick, solos = true) {
  const option = (/** @type {Net.Game} */ game) => {
    const words = [h("b", {}, game.title), h("small", {}, game.blurb), h("small.span", {}, game.players)];
    return choice([tile(game), ...words], () => pick(game.name), { is: { game: true } });
  };
  return h(".games", {}, state.catalogue.games.filter((game) => solos || !game.solo).map(option));
}

/** A person, seat, room or event in a list. @param {Net.Row} row */
export function row({ name, note, aside, place, points, gained, was, state: mark = "", colour, team, game, action }) {
  const mine = name === myName() && !game;
  const climbed = was && place ? was - place : 0;
  const title = typeof colour === "number" ? seatName({ name, colour, team }) : h("b.name", {}, name);
  const beside = action && action.label !== name && action.label.length <= SHORT_LABEL;
  const whole = action && !beside;
  const [tag, onclick] = whole ? ["button.row", () => act(action)] : [".row", null];
  const is = { mine: mine || mark === "on", room: game, moved: climbed };
  return h(
    tag,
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

/** @param {Net.Section} section */
export const section = ({ title, aside, rows, note }) => panel(title, aside, rows.map(row), note && empty(note));
