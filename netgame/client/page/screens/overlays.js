// What lies over every screen: a toast, an invitation, the owner's word, and a lost connection.

import { h } from "../dom.js";
import { moveTo } from "../session.js";
import { gameOf, isMyTurn, myName, now, redrawIn, secondsUntil, state } from "../state.js";
import { button, primary, submitting } from "../widgets.js";

function toast() {
  const left = (state.toast?.until ?? 0) - now();
  if (!state.toast || left <= 0) return null;
  redrawIn(left);
  return h(`p.toast.${state.toast.kind}`, { role: "status", key: state.toast.until }, state.toast.text);
}

function invitation() {
  if (!state.invitation) return null;
  const { inviter, invited, others, game, seconds, at } = state.invitation;
  const { title } = gameOf(game);
  const mine = inviter === myName();
  const answers = mine
    ? button("Withdraw", { type: "withdraw" })
    : [button("No, thanks", { type: "answer", accept: false }), primary("Play", { type: "answer", accept: true })];
  return h(
    "section.invitation",
    { role: "alert", is: { sent: mine } },
    h(
      "p",
      {},
      mine ? `You have invited ${[invited, ...others].join(", ")} to ${title}.` : `${inviter} invites you to ${title}.`,
    ),
    h("small", {}, `${secondsUntil(at + seconds)} s left`),
    h(".buttons", {}, answers),
  );
}

function onBreak() {
  const words = [h("b", {}, "A break"), h("br"), "Every match and clock stands still. You can lock your phone."];
  return state.onBreak && h("p.toast.owner.break", { role: "status", key: "break" }, words);
}

/** A browser cannot search for a party as the window does, so a new address must be typed to keep the seat. */
function offline() {
  if (state.online || !state.welcome) return null;
  const field = {
    name: "address",
    inputmode: "url",
    autocapitalize: "off",
    required: true,
    placeholder: location.host,
  };
  return h(
    ".offline",
    { role: "alert" },
    h("h1", {}, "Reconnecting…"),
    h("p", {}, state.trouble.message || "Your seat is kept. Stay on the party's Wi-Fi."),
    h(
      "form.elsewhere",
      { onsubmit: submitting(({ address }) => moveTo(address)) },
      h("small", {}, "Does the host's screen show a new address? Type it here to keep your seat."),
      h(".buttons", {}, h("input", field), h("button.button.primary", { type: "submit" }, "Go")),
    ),
  );
}

function hint() {
  const shown = isMyTurn() && !state.sheet && state.hint;
  return (
    shown && h("p.toast.advice", { role: "status", key: "hint" }, h("b", {}, `Hint: ${shown.words}. `), shown.reason)
  );
}

export const overlays = () => [hint(), invitation(), onBreak(), toast(), offline()];
