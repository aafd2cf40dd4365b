// A room between matches: its seats, its options, and the start.

import { footer, section } from "../actions.js";
import { h } from "../dom.js";
import { send } from "../link.js";
import { reading, say, state } from "../state.js";
import { wayRow } from "../ways.js";
import { button, openSheet, panel } from "../widgets.js";
import { bar, heading, icon } from "./bar.js";
import { picture } from "./rules.js";

/** @typedef {(key: string, value: Net.Setting["up"]) => void} Setter */

/** A tick for each of an option's members. The last one stays.
 * @param {string} game @param {Net.Setting} setting @param {Setter} set */
function ticks(game, { key, members }, set) {
  const names = Object.keys(members);
  const buttons = names.map((name) => {
    const value = names.filter((other) => members[other] !== (other === name)).join("+");
    const label = [picture(game, name), h("span.grow", {}, name.replace("-", " ")), members[name] && "✓"];
    const props = { key: name, "aria-pressed": String(members[name]), "aria-label": name };
    return button(label, () => value && set(key, value), props);
  });
  return h(".ticks", {}, buttons);
}

/** An option and its value, between two arrows if there is a way to `set` it.
 * @param {Net.Setting} setting @param {Setter | null} set */
function stepper({ key, label, shown, down, up }, set) {
  const less = set && icon(say("less", label), "‹", () => set(key, down));
  const more = set && icon(say("more", label), "›", () => set(key, up));
  return h(".row.setting", { key }, h("span.grow", {}, label), less, h("b.value", {}, shown), more);
}

/** @type {Setter} */
const setOption = (key, value) => send({ type: "set_options", options: { [key]: value } });

/** Options that can be changed. One that is a set opens a sheet, which follows the `newest` settings.
 * @param {string} game @param {Net.Setting[]} settings @param {() => Net.Setting[]} newest @param {Setter} set */
export function settingRows(game, settings, newest, set) {
  return settings.map((setting) => {
    const { key, label, shown, members } = setting;
    if (!Object.keys(members).length) return stepper(setting, set);
    const choices = () => ticks(game, newest().find((other) => other.key === key) ?? setting, set);
    const pick = button(`${shown} ›`, () => openSheet(label, choices), { "aria-label": label });
    return h(".row.setting", { key }, h("span.grow", {}, label), pick);
  });
}

/** What a screen waits for. @param {Net.Status} status */
export const awaited = (status) => h("p.awaited", {}, reading(status));

/** @param {Net.Room} room */
export function roomScreen({ heading: title, subheading, main, options, settings, may_set, status, actions }) {
  const newest = () => (state.sight?.screen.kind === "room" ? state.sight.screen.settings : []);
  const rows = may_set
    ? settingRows(state.sight?.stage?.game ?? "", settings, newest, setOption)
    : settings.map((setting) => stepper(setting, null));
  const chosen = wayRow(
    state.sight?.stage?.game ?? "",
    options,
    may_set ? (set) => send({ type: "set_options", options: set }) : null,
  );
  return h(
    "main.screen.waiting",
    { key: "room" },
    bar(heading(title, subheading)),
    h(".columns", {}, section(main), rows.length > 0 && panel(options.title, options.aside, chosen, rows)),
    awaited(status),
    footer(actions),
  );
}
