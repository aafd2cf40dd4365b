// What the page has been sent and what its guest is in the middle of, and when it is to be drawn again.

export const now = () => performance.now() / 1000;

/**
 * @typedef {{title: string, content: () => import("./dom.js").Child, kind: "" | "rules" | "typing"}} Sheet
 * @typedef {Net.News & {until: number}} Notice
 */

export const state = {
  /** @type {Net.Catalogue} */ catalogue: { games: [], labels: {}, local: "" },
  /** @type {Net.Sight | null} Without one, the door is shown. */ sight: null,
  /** @type {Table | null} */ table: null,
  /** @type {Net.Look} What the guest has chosen to look at. */ look: /** @type {Net.Look} */ ({}),
  /** @type {Net.Draft} */ draft: { open: false, events: [], final: null, editing: null },
  /** @type {Net.Shown["drafting"]} */ drafting: null,
  /** Whether the sight is the server's newest. */ online: false,
  /** Why the door is shown or the connection is lost, if the reason is known. */ trouble: { title: "", message: "" },
  /** Whether files load while no socket opens. */ blocked: false,
  /** Whether the guest is in a match or a cup. */ engaged: false,
  /** What to add to a time on the server's clock, to have it on ours. */ skew: 0,
  /** When the table's last move came. */ movedAt: 0,
  /** @type {Net.News[]} Chat, notices and a table's log. */ lines: [],
  /** @type {{type: "say", text: string, nonce: string}[]} Chat that the server has yet to echo. */ unsent: [],
  unread: 0,
  /** @type {Pick<Notice, "kind" | "by" | "text" | "until"> | null} */ toast: null,
  /** @type {Notice | null} */ announcement: null,
  /** @type {Sheet | null} What lies over the screen: the chat, the rules, a question. */ sheet: null,
  /** @type {Record<string, string>} What has been typed into each field and not yet sent. */ typed: {},
  /** What follows the options of the event that is being edited. */
  editor: { verb: "", done: (/** @type {Net.Event} */ _) => {} },
  /** The move or card that has been tapped once. */ picked: "",
  /** The turn for which a move has been sent. */ played: -1,
};

let draw = () => {};
let due = false;
let timer = 0;
let timerAt = Infinity;

/** @param {() => void} drawing */
export function drawWith(drawing) {
  draw = drawing;
}

export function redraw() {
  if (due) return;
  due = true;
  // Not at the next animation frame: a page in the background gets none, and its title must still say whose turn it is.
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/** Redraw after a time, for whatever is drawn from the clock. @param {number} seconds */
export function redrawIn(seconds) {
  if (seconds < 0 || now() + seconds >= timerAt) return;
  clearTimeout(timer);
  timerAt = now() + seconds;
  timer = setTimeout(
    () => {
      timerAt = Infinity;
      redraw();
    },
    seconds * 1000 + 10,
  );
}

/** Whether a time is still to come. The page is redrawn when it has. @param {number} time */
export function isBefore(time) {
  redrawIn(time - now());
  return now() < time;
}

/** Whole seconds until a time, for a countdown. @param {number} end */
export function secondsUntil(end) {
  const left = Math.max(end - now(), 0);
  if (left) redrawIn(left % 1);
  return Math.ceil(left);
}

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  redraw();
}

/** The time until which a notice stays. @param {string} text */
export const readBy = (text, seconds = 2.5) => now() + seconds + text.length / 30;

/** @param {string} text */
export const refuse = (text) => change({ toast: { kind: "refusal", by: "", text, until: readBy(text) } });

/** One of netgame/present/labels.py, filled in. @param {Label} label @param {(string | number)[]} values */
export function say(label, ...values) {
  const forms = state.catalogue.labels[label].split("|");
  return forms[values[0] === 1 ? 0 : forms.length - 1].replace(/{}/g, () => String(values.shift()));
}

/** A status as it reads just now. @param {Net.Status} status */
export const reading = ({ text, deadline }) =>
  deadline === null ? text : text.replace("{}", String(secondsUntil(deadline + state.skew)));

export const myName = () => state.sight?.me[0] ?? "";

export function mySeat() {
  const stage = state.sight?.stage;
  return stage?.seats.find(({ seat, away }) => seat === stage.mine[0] && away !== "left");
}

/** @param {string} name */
export const gameOf = (name) => /** @type {Net.Game} */ (state.catalogue.games.find((game) => game.name === name));

/** The game of the match that is on, if it is an arena's. */
export function arenaGame() {
  const game = state.sight?.stage?.playing ? gameOf(state.sight.stage.game) : null;
  return game?.arena ? game : null;
}

/** Whoever has left the room still has a place at its table.
 * @param {string} name @param {number} seat @returns {Net.SeatInfo} */
export function seatOf(name, seat) {
  const known = state.sight?.stage?.seats.find((other) => other.name === name);
  return known ?? { seat, name, owner: "", colour: seat, team: 0, bot: "", away: "left", ready: false, link: "" };
}

/** Seconds for which the table's last move is still on show. */
export function hold() {
  const left = state.table ? Math.max(state.table.at + state.table.hold - now(), 0) : 0;
  if (left) redrawIn(left);
  return left;
}

/** Whether a move is awaited that has not been sent yet. */
export function isMyTurn() {
  const screen = state.sight?.screen;
  return Boolean(state.online && screen?.kind === "match" && screen.my_turn && state.table?.turn !== state.played);
}
