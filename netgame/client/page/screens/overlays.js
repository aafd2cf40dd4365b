// What lies over any screen: a sheet, and an invitation.

import { offer } from "../actions.js";
import { h } from "../dom.js";
import { hold, isMyTurn, reading, say, state } from "../state.js";
import { closeSheet } from "../widgets.js";
import { icon } from "./bar.js";

export function sheet() {
  if (!state.sheet) return null;
  const { title, content } = state.sheet;
  const onclick = (/** @type {Event} */ event) => {
    if (event.target === event.currentTarget) closeSheet();
  };
  const head = h("header", {}, h("h1", {}, title), icon(say("close"), "✖\ufe0e", closeSheet));
  const called = isMyTurn() && !hold() && h("p.called", {}, state.sight?.call);
  const body = h(".sheet-body", {}, called, content());
  return h(".shade", { onclick }, h("section.sheet", { role: "dialog", key: title }, head, body));
}

export function invitation() {
  if (!state.sight?.invitation) return null;
  const { question, status, sent } = state.sight.invitation;
  const answers = (question.actions ?? []).map((action) => offer(action)).reverse();
  return h(
    "section.invitation",
    { role: "alert", is: { sent } },
    h("p", {}, question.text),
    h("small", {}, reading(status)),
    h(".buttons", {}, answers),
  );
}
