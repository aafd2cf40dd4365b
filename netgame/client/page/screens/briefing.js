// Before a cup's event: how it is played, and with whom.

import { TEAMS } from "../art/theme.js";
import { h } from "../dom.js";
import { gameOf, myName, mySeat } from "../state.js";
import { button, colourOf, panel, primary, seatName, symbolOf } from "../widgets.js";
import { bar, heading } from "./bar.js";
import { cupFoot, NOT_SEATED, sitOut, stage } from "./cup.js";
import { inShort, showRules } from "./rules.js";

const MATES_NAMED = 4;

/** @param {Game} game */
function controls({ arena, compass }) {
  const byTouch = matchMedia("(pointer: coarse)").matches;
  if (!arena) return `${byTouch ? "Tap" : "Click"} to pick, and again to play.`;
  if (compass) return byTouch ? "Tap the screen's left or right half to turn." : "Steer with the four arrow keys.";
  return byTouch ? "Hold the screen's left or right half." : "Hold ← or →, or A or D.";
}

/** Which line will be ours, and who is on our side. @param {Room} room @param {Seat} seat */
function ownLine(room, seat) {
  const mates = room.seats.filter((other) => other !== seat && other.team === seat.team).map(({ name }) => name);
  const more = mates.length > MATES_NAMED ? ` and ${mates.length - MATES_NAMED} more` : "";
  const named = seat.team > 0 && mates.length > 0 && `with ${mates.slice(0, MATES_NAMED).join(", ")}${more}`;
  return h(
    ".row.own-line",
    { style: { color: colourOf(seat) } },
    h("span.symbol", {}, symbolOf(seat)),
    h(
      ".grow",
      {},
      h("b", {}, seat.team ? `You are in team ${TEAMS[seat.team]}` : "This is you"),
      h("small", {}, named),
    ),
  );
}

/** @param {Seat} seat */
function seatRow(seat) {
  const note = seat.bot ? "bot" : seat.away ? "offline" : !seat.ready && "not ready";
  return h(
    ".row",
    { key: seat.name, is: { mine: seat.name === myName() } },
    h(".grow", {}, seatName(seat)),
    note ? h("small", {}, note) : h("b.good", {}, "✓"),
  );
}

/** @param {Timed<Cup>} cup @param {Room} room */
export function briefingScreen(cup, room) {
  const [game, seat] = [gameOf(room.game), mySeat()];
  const keyboard = room.seats.find((other) => other.name === myName())?.owner;
  const people = room.seats.filter((other) => !other.bot);
  const order = (/** @type {Seat} */ { team }) => (team === seat?.team ? 0 : team);
  const rows = [...room.seats].sort((a, b) => order(a) - order(b)).map(seatRow);
  const how = seat ? controls(game) : keyboard ? `You play at ${keyboard}'s keyboard.` : NOT_SEATED.watching;
  const count = `${people.filter((other) => other.ready).length} of ${people.length} ready`;
  const ready = seat?.ready
    ? button("✓ Ready", { type: "ready", ready: false }, { "aria-pressed": "true" })
    : primary("I'm ready", { type: "ready" });
  const rules = button("All rules", () => showRules(room));
  return h(
    "main.screen.briefing",
    { key: "briefing" },
    bar(heading(game.title, stage(cup))),
    h(
      ".columns",
      {},
      h("section.panel.brief", {}, seat && game.arena && ownLine(room, seat), h("p.keys", {}, how), inShort(room)),
      panel(game.arena || !seat ? "Who plays" : "At your table", count, rows),
    ),
    cupFoot(cup),
    h("footer", {}, h(".buttons", {}, sitOut(cup), rules), seat && ready),
  );
}
