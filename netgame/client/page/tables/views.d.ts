// What the boards are handed. A view is a plain map in Python, so its keys are declared by hand. Only tsc reads this.

interface View {
  game: string;
  seat: number | null;
  players: number;
  to_move: number[];
  legal: string[];
  scores: number[];
  winners: number[];
  events: { n: number; kind: string; seat?: number | null; card?: string; victims?: number[] }[];
}

/** `at` is when it came, on the page's clock. */
type Table<V = View, A = unknown> = Omit<Net.Table, "view"> & { view: V; advice: A; at: number; log: Net.Told[] };
