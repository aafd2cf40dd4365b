// A room between matches: its seats, its options, and the start.

import { PLAYERS, TEAMS } from "../art/theme.js";
import { h } from "../dom.js";
import { send } from "../link.js";
import { gameOf, isHost, myName, mySeat, secondsUntil, state } from "../state.js";
import { about, button, choice, dotted, empty, openSheet, panel, primary, seatName } from "../widgets.js";
import { bar, heading, leave } from "./bar.js";
import { picture, showRules } from "./rules.js";

const LEVELS = ["Easy", "Normal", "Hard"];

/** @param {Timed<Room>} room */
export function awaited(room) {
  if (room.starts_in !== null) {
    return `Starts in ${secondsUntil(room.at + room.starts_in)} s${room.wanted ? `, or when ${room.wanted} sit` : ""}`;
  }
  if (!room.host && room.state === "over") return "This match is over, and the evening goes on by itself";
  if (room.wanted) return `Starts when ${room.wanted} sit`;
  if (room.missing) return `Needs ${room.missing} more${isHost() ? ": add a bot, or invite a friend" : ""}`;
  return isHost() ? "Start when everyone is here" : `Waiting for ${room.host} to start`;
}

/** @param {Room} room @param {boolean} [again] */
export function goButton(room, again = false) {
  const seat = mySeat();
  if (isHost()) return primary(again ? "Play again" : "Start", { type: "start" });
  if (seat?.ready) return button("✓ Ready", { type: "ready", ready: false }, { "aria-pressed": "true" });
  if (seat) return primary(again ? "Play again" : "I'm ready", { type: "ready" });
  return primary("Take a seat", { type: "join", room: String(room.id) }, { disabled: room.queue.includes(myName()) });
}

/** @param {Room} room @param {Seat} seat */
function seatChoices(room, seat) {
  const mine = seat.owner === myName();
  const taken = room.seats.filter((other) => !other.bot).map((other) => other.colour);
  const free = PLAYERS.map((_, step) => (seat.colour + step) % PLAYERS.length).find((one) => !taken.includes(one));
  const team = (seat.team % Number(room.options.teams)) + 1;
  return [
    mine &&
      free !== undefined &&
      choice(seat.team ? "Next symbol" : "Next colour", { type: "set_colour", seat: seat.seat, colour: free }),
    // In a game for everyone, which has no host, the teams are dealt.
    seat.team > 0 && room.host && choice(`Move to team ${TEAMS[team]}`, { type: "set_team", seat: seat.seat, team }),
    !mine && choice("Remove from the room", { type: "remove", name: seat.name }, { is: { danger: true } }),
  ];
}

/** @param {Room} room @param {Seat} seat */
function seatRow(room, seat) {
  const mine = seat.owner === myName();
  const notes = dotted(mine && "you", seat.name === room.host && "host", seat.bot, seat.away && "offline");
  const onclick = () => openSheet(seat.name, () => seatChoices(room, seat));
  return h(
    "button.row",
    { key: seat.name, type: "button", disabled: !mine && !isHost(), onclick, is: { mine } },
    h(".grow", {}, seatName(seat)),
    h("small", {}, notes),
    seat.ready && h("b.good", { title: "Ready" }, "✓"),
  );
}

/** A tick for each of an option's members. The last one stays. @param {string} key */
function memberChoices(key) {
  const { room } = state;
  const members = room?.settings.find((setting) => setting.key === key)?.members;
  if (!room || !members) return null;
  const names = Object.keys(members);
  const ticks = names.map((name) => {
    const value = names.filter((other) => members[other] !== (other === name)).join("+");
    const label = [picture(room, name), h("span.grow", {}, name.replace("-", " ")), members[name] && "✓"];
    const props = { key: name, "aria-pressed": String(members[name]), "aria-label": name };
    return button(label, () => value && send({ type: "set_options", options: { [key]: value } }), props);
  });
  return h(".ticks", {}, ticks);
}

/** @param {Room["settings"][number]} setting */
function settingRow({ key, label, shown, down, up, members }) {
  if (members && isHost()) {
    const pick = button(`${shown} ›`, () => openSheet(label, () => memberChoices(key)), { "aria-label": label });
    return h(".row.setting", { key }, h("span.grow", {}, label), pick);
  }
  const step = (/** @type {string} */ sign, /** @type {Value} */ value, /** @type {string} */ way) =>
    isHost() &&
    button(sign, { type: "set_options", options: { [key]: value } }, { is: { icon: true }, "aria-label": way });
  const value = [step("‹", down, `${label}: less`), h("b.value", {}, shown), step("›", up, `${label}: more`)];
  return h(".row.setting", { key }, h("span.grow", {}, label), value);
}

function addBot() {
  openSheet("How good a bot?", () => LEVELS.map((l) => choice(l, { type: "add_bot", level: l.toLowerCase() })));
}

/** @param {Room} room */
function invite(room) {
  openSheet("Invite whom?", () => {
    const free = state.players.filter((player) => player.free && player.room !== room.name);
    if (!free.length) return empty("Nobody else is free just now.");
    return free.map(({ name }) => choice(name, { type: "invite", name, game: room.game }));
  });
}

/** @param {Timed<Room>} room */
export function roomScreen(room) {
  const game = gameOf(room.game);
  const free = room.seats.length < game.most;
  const seats = panel(
    "Players",
    `${room.seats.length} of ${game.most}`,
    room.seats.map((seat) => seatRow(room, seat)),
    room.queue.length > 0 && empty(`Waiting for a seat: ${room.queue.join(", ")}`),
    room.watchers.length > 0 && empty(`Watching: ${room.watchers.join(", ")}`),
  );
  const options = panel(
    "Options",
    dotted(!isHost() && "the host sets them", about(room.minutes)),
    room.settings.map(settingRow),
  );
  return h(
    "main.screen",
    { key: "room" },
    bar(heading(game.title, game.blurb)),
    h(".columns", {}, seats, room.settings.length > 0 && options),
    h("p.awaited", {}, awaited(room)),
    h(
      "footer",
      {},
      h(
        ".buttons",
        {},
        button("Leave", leave),
        button("Rules", () => showRules(room)),
        free && mySeat() && button("Invite", () => invite(room)),
        free && isHost() && button("+ Bot", addBot),
      ),
      goButton(room),
    ),
  );
}
