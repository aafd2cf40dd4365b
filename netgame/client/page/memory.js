// What outlives a reload. A browser that is set to store nothing still plays, and asks for the name again.

/** @type {{name: string, code: string, password: string, controller: boolean}} */
export const memory = { name: "", code: "", password: "", controller: false };
const KEY = "netgame-1";

try {
  Object.assign(memory, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {}

/** @param {Partial<typeof memory>} changes */
export function remember(changes) {
  Object.assign(memory, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {}
}
