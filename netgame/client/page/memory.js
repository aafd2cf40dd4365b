// What outlives a reload. A browser that is set to store nothing still plays, and asks for the name again.

const KEY = "netgame-1";

/** Sixteen random hex digits. */
export const randomWord = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const memory = {
  name: "",
  code: "",
  /** The server's ticket, which stands in for its password. */ password: "",
  /** Tells this browser from others at its address. */ device: randomWord(),
  /** The one-time keys to the owner's desk, end to end. */ desk: "",
  /** Names the tab that logged in last. */ tab: "",
  controller: false,
  muted: false,
};

function recall() {
  try {
    Object.assign(memory, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {}
}

/** @param {Partial<typeof memory>} changes */
export function remember(changes) {
  Object.assign(memory, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {}
}

recall();
addEventListener("storage", recall);
