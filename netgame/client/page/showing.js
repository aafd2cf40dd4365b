// Takes in what the server shows: the changes of the sight and the table, and the news that goes with them.

import { ask, offered } from "./actions.js";
import { forgetRound } from "./arena/round.js";
import { send } from "./link.js";
import { lookAt } from "./look.js";
import { change, myName, now, readBy, state } from "./state.js";

const LINES_KEPT = 200;
const NEWS = /** @type {Net.News} */ ({ kind: "notice", by: "", stays: "match", topic: "" });

/** @type {Net.Shown | null} */
let shown = null;
/** The number of the table's last event that is in the log. */
let logged = 0;

/** As `apply` in netgame/protocol/changes.py, but it leaves the old value as it was.
 * @param {any} value @param {Net.Showing} change */
function changed(value, { drop, at, fields }) {
  const root = { ...value };
  for (const [path, fresh] of Object.entries(fields)) {
    const names = path.split(".");
    const name = /** @type {string} */ (names.pop());
    let owner = root;
    for (const parent of names) owner = owner[parent] = { ...owner[parent] };
    if (path in drop) {
      const dropped = new Set(drop[path]);
      owner[name] = /** @type {unknown[]} */ (owner[name] ?? []).filter((_, place) => !dropped.has(place));
      for (const [index, place] of at[path].entries()) owner[name].splice(place, 0, fresh[index]);
    } else owner[name] = fresh;
  }
  return root;
}

/** @param {Net.Showing} showing */
export function show(showing) {
  const old = shown;
  const fresh = /** @type {Net.Shown} */ (showing.whole ?? changed(old, showing));
  shown = fresh;
  change({
    sight: fresh.sight,
    skew: now() - showing.now,
    online: true,
    engaged: fresh.engaged,
    drafting: fresh.drafting,
  });
  if (old) leaveBehind(old, fresh);
  if (fresh.table !== old?.table) takeTable(fresh.table);
  for (const news of showing.news) hear(news);
  if (showing.whole) for (const line of state.unsent) send(line);
}

/** Forget all that was shown, so that whoever logs in next finds nothing of it. */
export function showNothing() {
  shown = null;
  logged = 0;
  forgetRound();
  change({ sight: null, table: null, sheet: null, toast: null, announcement: null });
  change({ lines: [], unsent: [], unread: 0, typed: {} });
}

/** Put away what belonged to the screen, the match or the room that the guest has left.
 * @param {Net.Shown} old @param {Net.Shown} fresh */
function leaveBehind(old, fresh) {
  const [before, after] = [old.sight, fresh.sight];
  if (before.screen.key !== after.screen.key) {
    forgetRound();
    const { sheet } = state;
    const reads = sheet?.kind === "rules" && before.stage?.game === after.stage?.game;
    const types = sheet?.kind === "typing" && after.screen.kind !== "match";
    const wanted = ["match", "briefing"].includes(after.screen.kind) && Boolean(after.stage?.mine.length);
    if (!reads && !types && (wanted || !after.opened)) change({ sheet: null });
    if (wanted && after.opened) lookAt({ opened: "" });
  }
  // A pick that has come too late must not lie over the pads in the next round.
  const title = state.sheet?.title ?? "";
  if (offered(before, title) && !offered(after, title)) change({ sheet: null });
  const matchLeft = Boolean(before.stage?.match) && before.stage?.match !== after.stage?.match;
  const over = [matchLeft && "match", old.room !== fresh.room && "room"];
  change({ lines: state.lines.filter(({ stays }) => !over.includes(stays)) });
  if (matchLeft) {
    [logged, state.typed.guess] = [0, ""];
    change({ announcement: null });
  }
}

/** @param {Net.TableSight | null} sight */
function takeTable(sight) {
  const old = state.table;
  const table = sight && /** @type {Table<any>} */ ({ ...sight, ...sight.update, at: sight.at + state.skew });
  const same = table?.match === old?.match;
  if (!same || table?.turn !== old?.turn) change({ picked: "", played: -1 });
  if (!same || table?.step !== old?.step) change({ movedAt: same ? now() : -Infinity });
  for (const { n, text } of table?.log ?? []) {
    if (n > logged) log({ ...NEWS, text });
    logged = Math.max(logged, n);
  }
  change({ table });
}

/** @param {Net.News} news */
function hear(news) {
  if (news.stays) log(news);
  if (news.kind === "chat" && news.by !== myName()) change({ unread: state.unread + 1 });
  else if (news.kind === "chat") state.unsent.shift();
  else if (news.kind === "announcement" && news.by === myName()) state.typed.announce = "";
  if (news.keepsake) download(news.keepsake);
  if (news.question) ask(news.question);
  if (!news.pops || (news.kind === "chat" && state.sheet)) return;
  if (news.kind === "announcement") change({ announcement: { ...news, until: readBy(news.text, 10) } });
  else change({ toast: { ...news, until: readBy(news.text) } });
}

/** @param {Net.Keepsake} keepsake */
function download({ file, html }) {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
}

/** Of the lines on a topic, only the newest is true. @param {Net.News} line */
function log(line) {
  const kept = state.lines.filter(({ topic }) => !topic || topic !== line.topic);
  change({ lines: [...kept, line].slice(-LINES_KEPT) });
}
