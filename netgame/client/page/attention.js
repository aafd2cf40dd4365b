// Keeps the guest in the game: the screen stays on, and a turn cannot be missed.

import { arena } from "./arena/round.js";
import { putAway } from "./look.js";
import { memory } from "./memory.js";
import { hold, isBefore, isMyTurn, mySeat, state } from "./state.js";
import { HURRY_SECONDS } from "./tables/parts.js";

const CHIME_HERTZ = [660, 990];
const NOTE_SECONDS = 0.11;

/** A page may make no sound until it has been touched. @type {AudioContext | null} */
let audio = null;
let calledFor = "";
let hurriedAt = "";
let crashed = false;

for (const kind of ["pointerup", "keydown"]) {
  const allow = () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  };
  addEventListener(kind, allow, true);
}

function chime() {
  if (audio?.state !== "running" || memory.muted) return;
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_SECONDS);
  }
}

/** @param {number[]} pattern */
const buzz = (pattern) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);

// The Wake Lock API needs https, but a browser also keeps the screen on for a video that is playing.
const still = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, ariaHidden: "true" });
document.body.prepend(video);

/** @param {boolean} wanted */
function keepScreenOn(wanted) {
  if (!wanted || document.hidden) return video.pause();
  if (!video.paused) return;
  video.srcObject ??= still.captureStream();
  still.getContext("2d")?.fillRect(0, 0, 2, 2); // A stream has a frame only once something is drawn.
  video.play().catch(() => {}); // Where it takes a touch, the next redraw tries again.
}

/** Put away whatever lies over the table, once in a turn, when its clock is about to run out. */
function clearTheView() {
  const { table } = state;
  const clock = table?.clocks.find(({ seat }) => seat === table.view.seat);
  if (!table || !clock || isBefore(table.at + table.hold + clock.left - HURRY_SECONDS)) return;
  const turn = `${table.match} ${table.turn}`;
  if (turn !== hurriedAt) while (putAway());
  hurriedAt = turn;
}

/** Call the guest if they are wanted: by the colour, the title, a chime and a buzz. */
export function attend() {
  const { sight, table } = state;
  const turn = isMyTurn() && !hold();
  const reason = (sight?.screen.kind !== "match" || turn ? sight?.call : "") ?? "";
  document.title = reason ? `▶ ${reason}! · netgame` : "netgame";
  document.body.classList.toggle("my-turn", turn);
  if (reason && reason !== calledFor && !(turn && table?.view.players === 1)) {
    chime();
    buzz([90, 60, 90]);
  }
  calledFor = reason;
  if (turn) clearTheView();
  const out = Boolean(arena?.crashOf(mySeat()?.seat ?? -1));
  if (out && !crashed) buzz([200]);
  crashed = out;
  keepScreenOn(Boolean(sight) && state.engaged);
}
