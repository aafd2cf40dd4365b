// What the page knows of the party, and when it is to be drawn again.

export const now = () => performance.now() / 1000;

export const state = {
  /** @type {Game[]} */ games: [],
  /** @type {Welcome | null} */ welcome: null,
  /** Whether the server has said all that it has to say at a login. */ online: false,
  /** Why the door is shown, if it is for a reason. */ trouble: { title: "", message: "" },
  /** @type {RoomInfo[]} */ rooms: [],
  /** @type {PlayerInfo[]} */ players: [],
  /** @type {Standing[]} */ standings: [],
  /** @type {Timed<Room> | null} */ room: null,
  /** @type {Timed<Scoreboard> | null} */ scoreboard: null,
  /** @type {Timed<Table<any, any>> | null} */ table: null,
  /** When the table's last move came. */ movedAt: 0,
  /** @type {Timed<Invitation> | null} */ invitation: null,
  /** @type {{name?: string, text: string, topic?: string}[]} Chat, notices and a table's log. */ lines: [],
  unread: 0,
  /** @type {Timed<Cup> | null} */ cup: null,
  onBreak: false,
  /** @type {{text: string, kind: string, until: number} | null} */ toast: null,
  /** @type {(() => import("./dom.js").Child) | null} What lies over the screen: the chat, the rules, a question. */
  sheet: null,
  /** @type {{sheet: unknown, game: string} | null} The last sheet that held rules. */ rules: null,
  /** Whether the server has been told that they are open. */ reading: false,
  /** @type {Hint | null} For this turn. */ hint: null,
  /** The move or card that has been tapped once. */ picked: "",
  /** The turn for which a move has been sent. */ played: -1,
};

const LINES_KEPT = 200;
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

/** For whatever is drawn from the clock. @param {number} seconds */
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

/** @param {string} text @param {string} [kind] */
export function toast(text, kind = "info") {
  change({ toast: { text, kind, until: now() + (kind === "owner" ? 10 : 2.5) + text.length / 30 } });
}

/** Of the lines on a topic, only the newest is true. @param {(typeof state.lines)[number]} line */
export function log(line) {
  const kept = state.lines.filter(({ topic }) => !topic || topic !== line.topic);
  change({ lines: [...kept, line].slice(-LINES_KEPT) });
}

export const myName = () => state.welcome?.name ?? "";
export const mySeat = () => state.room?.seats.find((seat) => seat.owner === myName() && seat.away !== "left");
export const isHost = () => state.room?.host === myName();

/** @param {string} name */
export function gameOf(name) {
  return /** @type {Game} */ (state.games.find((game) => game.name === name));
}

/** Whoever has left the room still has a place at its table and on its scoreboard.
 * @param {string} name @param {number} seat @returns {Seat} */
export function seatOf(name, seat) {
  const known = state.room?.seats.find((other) => other.name === name);
  return known ?? { seat, name, owner: "", colour: seat, team: 0, bot: "", away: "left", ready: false };
}

/** Why a match stands still at its start. @param {string[]} readers */
export const waitingFor = (readers) =>
  `${readers.length === 1 ? `${readers[0]} is` : `${readers.length} players are`} reading the rules.`;

/** Seconds for which the table's last move is still on show. */
export function hold() {
  const left = state.table ? Math.max(state.table.at + state.table.hold - now(), 0) : 0;
  if (left) redrawIn(left);
  return left;
}

export function isMyTurn() {
  const { room, table } = state;
  const running = state.online && room?.state === "playing" && !room.paused;
  return Boolean(running && table?.view.legal.length && table.turn !== state.played);
}
