// The server's messages as docs/protocol.md has them, with what netgame/server/web/words.py adds. Only tsc reads this.

type Value = boolean | number | string;
type Outgoing = { type: string } & Record<string, unknown>;

interface Game {
  name: string;
  title: string;
  blurb: string;
  pictures: string[];
  fewest: number;
  most: number;
  arena: boolean;
  compass: boolean;
  tile: boolean;
}

interface Welcome {
  server: string;
  name: string;
  code: string;
  run: number;
}

interface RoomInfo {
  id: number;
  name: string;
  game: string;
  state: "waiting" | "playing" | "over";
  host: string;
  people: number;
  bots: number;
  open: boolean;
  minutes: number;
  progress: string;
}

interface Tally {
  name: string;
  won: number;
  drawn: number;
  lost: number;
}
type PlayerInfo = Tally & { room: string; free: boolean };
type Standing = Tally & { points: number };

interface Seat {
  seat: number;
  name: string;
  owner: string;
  colour: number;
  team: number;
  bot: string;
  away: "" | "dropped" | "idle" | "left";
  ready: boolean;
}

type Step = [picture: string, title: string, text: string];

interface Hint {
  turn: number;
  move: string;
  words: string;
  reason: string;
}

interface Room {
  id: number;
  name: string;
  game: string;
  state: RoomInfo["state"];
  host: string;
  options: Record<string, Value>;
  seats: Seat[];
  queue: string[];
  watchers: string[];
  match: number;
  paused: boolean;
  starts_in: number | null;
  wanted: number;
  minutes: number;
  settings: { key: string; label: string; shown: string; down: Value; up: Value; members?: Record<string, boolean> }[];
  rules: { steps: Step[]; details: string[]; chart_title: string; headings: string[]; chart: Step[][] };
  readers: string[];
  missing: number;
  free_restart: boolean;
}

interface Scoreboard {
  match: number;
  rows: { seat: number; name: string; points: number; gained: number }[];
  round: number;
  rounds: number;
  target: number;
  winners: string[];
  final: boolean;
  awards: Record<string, number>;
}

interface Invitation {
  inviter: string;
  invited: string;
  others: string[];
  game: string;
  seconds: number;
}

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

interface Table<V = View, A = unknown> {
  match: number;
  step: number;
  names: string[];
  view: V;
  turn: number;
  hold: number;
  clocks: { seat: number; left: number; total: number }[];
  extra: number[];
  status: string;
  log: { n: number; text: string }[];
  picture?: string[];
  advice: A;
}

/** `at` is when it came, in seconds of the page's clock. */
type Timed<T> = T & { at: number };

interface Cup {
  id: number;
  phase: "" | "gathering" | "briefing" | "playing" | "standings" | "ceremony";
  titled: boolean;
  events: {
    game: string;
    state: "coming" | "on" | "played" | "skipped";
    final: boolean;
    minutes: number;
    winners: string[];
  }[];
  number: number;
  seconds: number | null;
  wanted: number;
  tables: { room: string; done: boolean }[];
  standings: { name: string; place: number; points: number; gained: number; was: number; part: string }[];
  champion: string[];
  awards: { title: string; names: string[]; text: string }[];
}
