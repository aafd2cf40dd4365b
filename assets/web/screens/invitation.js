// An open invitation, to either side.

import { h } from "../dom.js";
import { gameOf, myName, secondsUntil, state } from "../state.js";
import { button, primary } from "../widgets.js";

export function invitationBar() {
  if (!state.invitation) return null;
  const { inviter, invited, game, seconds, at } = state.invitation;
  const { title } = gameOf(game);
  const mine = inviter === myName();
  const answers = mine
    ? button("Withdraw", { type: "withdraw" })
    : [button("No, thanks", { type: "answer", accept: false }), primary("Play", { type: "answer", accept: true })];
  return h(
    "section.invitation",
    { role: "alert" },
    h("p", {}, mine ? `You have invited ${invited} to ${title}.` : `${inviter} invites you to ${title}.`),
    h("small", {}, `${secondsUntil(at + seconds)} s left`),
    h(".buttons", {}, answers),
  );
}
