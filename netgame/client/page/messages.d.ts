// Made by assets/make_page_types.py. Only tsc reads this.

type Outgoing = { type: string } & Record<string, any>;

type Label =
  | "close"
  | "cancel"
  | "ok"
  | "menu"
  | "chat"
  | "send"
  | "noChat"
  | "toRoom"
  | "toLobby"
  | "logOut"
  | "mute"
  | "unmute"
  | "rejoinCode"
  | "leavePage"
  | "leavePageText"
  | "leaveMatchText"
  | "leave"
  | "stay"
  | "less"
  | "more"
  | "andMore"
  | "howToPlay"
  | "waysToPlay"
  | "inShort"
  | "details"
  | "thisIsYou"
  | "yourTeam"
  | "with"
  | "notReady"
  | "desk"
  | "scanForDesk"
  | "cup"
  | "party"
  | "addGame"
  | "addFinal"
  | "otherFinal"
  | "options"
  | "earlier"
  | "later"
  | "remove"
  | "done"
  | "draftFull"
  | "controllerOnly"
  | "showArena"
  | "you"
  | "team"
  | "getReady"
  | "go"
  | "playSoon"
  | "onBigScreen"
  | "onlyWatching"
  | "crashed"
  | "shield"
  | "bothBoost"
  | "intoWall"
  | "intoOwn"
  | "intoRival"
  | "timeLeft"
  | "dealing"
  | "watching"
  | "offline"
  | "botPlays"
  | "hasLeft"
  | "extraTime"
  | "wait"
  | "pickCard"
  | "play"
  | "points"
  | "pts"
  | "pickMove"
  | "deal"
  | "scoreSheet"
  | "square"
  | "pickSquare"
  | "endTurn"
  | "youPlay"
  | "plays"
  | "guess"
  | "delete"
  | "higher"
  | "lower"
  | "right"
  | "range"
  | "tries"
  | "noBid"
  | "hasBid"
  | "tricks"
  | "took"
  | "dealer"
  | "dealerMark"
  | "takesIt"
  | "tookIt"
  | "first"
  | "trump"
  | "noTrump"
  | "dealOf"
  | "cardsAndBids"
  | "bid"
  | "pickBid"
  | "scores"
  | "lastTrick"
  | "noTrick"
  | "plump"
  | "dealTotal"
  | "matchTotal"
  | "extend"
  | "finish"
  | "finishOrExtend"
  | "pass"
  | "coup"
  | "mayCoup"
  | "byCoup"
  | "youAreHit"
  | "hitBy"
  | "new"
  | "aim"
  | "pickDiscard"
  | "discard"
  | "discarded"
  | "yourCar"
  | "onCar"
  | "limit"
  | "safeties"
  | "distance"
  | "matchTo"
  | "oneDeal"
  | "toScores"
  | "trip"
  | "km"
  | "drawPile";

declare namespace Net {
  interface Catalogue {
    games: Array<Net.Game>;
    labels: Record<string, string>;
    local: string;
  }
  interface Game {
    name: string;
    title: string;
    blurb: string;
    players: string;
    solo: boolean;
    arena: boolean;
    compass: boolean;
    tile: boolean;
    pictures: Array<string>;
    ways: Array<Net.Way>;
  }
  interface Way {
    key: string;
    title: string;
    line: string;
    options: Record<string, boolean | number | string>;
  }
  interface Showing {
    type: "showing";
    now: number;
    news: Array<Net.News>;
    whole: Net.Shown | null;
    drop: Record<string, Array<number>>;
    at: Record<string, Array<number>>;
    fields: Record<string, any>;
  }
  interface News {
    kind: "announcement" | "chat" | "notice" | "refusal";
    text: string;
    by: string;
    pops: boolean;
    stays: "" | "match" | "party" | "room";
    topic: string;
    sound: string;
    question: Net.Question | null;
    keepsake: Net.Keepsake | null;
  }
  interface Question {
    title: string;
    text?: string;
    actions?: Array<Net.Action>;
    cancel?: string;
    fills?: "" | "game" | "key" | "name" | "text";
    several?: boolean;
  }
  interface Action {
    id: string;
    label: string;
    request?: Outgoing | null;
    question?: Net.Question | null;
    look?: Net.Look | null;
    opens?: "" | "planner" | "rules";
    tone?: "" | "danger" | "on" | "primary";
    colour?: number | null;
  }
  interface Look {
    dismissed: Array<string>;
    opened: "" | "desk" | "records" | "standings";
    controls: Net.Controls;
  }
  interface Controls {
    kind: "keys" | "touch" | "typed";
    turns: Array<string>;
    compass: Array<string>;
  }
  interface Keepsake {
    type: "keepsake";
    file: string;
    html: string;
  }
  interface Shown {
    sight: Net.Sight;
    table: Net.TableSight | null;
    drafting: Net.Planner | Net.EventOptions | null;
    room: string;
    engaged: boolean;
  }
  interface Sight {
    me: Array<string>;
    screen: Net.Lobby | Net.Room | Net.Match | Net.Result | Net.Cup | Net.Briefing | Net.Ceremony;
    opened: Net.Standings | Net.Records | Net.Desk | null;
    stage: Net.Stage | null;
    menu: Array<Net.Action>;
    invitation: Net.Invitation | null;
    on_break: Net.Banner | null;
    audience: Array<Net.Action>;
    aside: string;
    call: string;
  }
  interface Lobby {
    kind: "lobby";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    people: Net.Section;
    ranking: Net.Section;
    cup: Net.Row | null;
  }
  interface Status {
    text: string;
    deadline: number | null;
  }
  interface Section {
    title: string;
    aside: string;
    rows: Array<Net.Row>;
    note: string;
  }
  interface Row {
    name: string;
    note?: string;
    aside?: string;
    place?: number;
    points?: number | null;
    gained?: number;
    was?: number;
    state?: string;
    colour?: number | null;
    team?: number;
    game?: string;
    link?: string;
    crowned?: boolean;
    action?: Net.Action | null;
  }
  interface Room {
    kind: "room";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    size: number;
    options: Net.Section;
    settings: Array<Net.Setting>;
    may_set: boolean;
  }
  interface Setting {
    key: string;
    label: string;
    shown: string;
    down: boolean | number | string;
    up: boolean | number | string;
    members: Record<string, boolean>;
  }
  interface Match {
    kind: "match";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    rank: string;
    time_up: number | null;
    my_turn: boolean;
    held_status: string;
    hint: string;
    halt: Net.Banner | null;
    verdict: Net.Banner | null;
  }
  interface Banner {
    title: string;
    text: string;
    colour: number | null;
    team: number;
  }
  interface Result {
    kind: "result";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    headline: Net.Banner;
  }
  interface Cup {
    kind: "cup";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    phase: string;
    programme: Net.Section;
    coming: Net.Row | null;
    seating: Net.Section;
    groups: Array<Net.Group>;
    own: string;
  }
  interface Group {
    title: string;
    aside: string;
    rows: Array<Net.Row>;
    bots: string;
    team: number;
    room: string;
  }
  interface Briefing {
    kind: "briefing";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    phase: string;
    programme: Net.Section;
    coming: Net.Row | null;
    seating: Net.Section;
    groups: Array<Net.Group>;
    own: string;
    event: Net.Row;
    facts: Array<string>;
  }
  interface Ceremony {
    kind: "ceremony";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    phase: string;
    programme: Net.Section;
    coming: Net.Row | null;
    seating: Net.Section;
    groups: Array<Net.Group>;
    own: string;
    headline: Net.Banner;
    champions: Array<string>;
    podium: Array<Net.Step>;
    awards: Net.Section;
    reveals: Array<Net.Reveal>;
    podium_due: number | null;
  }
  interface Step {
    place: number;
    names: Array<string>;
    caption: string;
    colours: Array<number | null>;
  }
  interface Reveal {
    heading: string;
    title: string;
    text: string;
    detail: string;
    seconds: number;
    highlight: Net.Highlight | null;
  }
  interface Highlight {
    kind: string;
    title: string;
    text: string;
    name: string;
    weight: number;
    seat: number | null;
    tick: number;
  }
  interface Standings {
    kind: "standings";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    cup: Net.Section | null;
  }
  interface Records {
    kind: "records";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    feats: Net.Section;
    rivals: Net.Section;
  }
  interface Desk {
    kind: "desk";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    orders: Array<Net.Action>;
    matches: Net.Section;
    guests: Net.Section;
  }
  interface Stage {
    game: string;
    title: string;
    match: number;
    seats: Array<Net.SeatInfo>;
    mine: Array<number>;
    playing: boolean;
    paused: boolean;
    rules: Net.RulesTuple;
    rules_note: string;
  }
  interface SeatInfo {
    seat: number;
    name: string;
    owner: string;
    colour: number;
    team: number;
    bot: string;
    away: "" | "dropped" | "idle" | "left";
    ready: boolean;
    link: string;
  }
  type RulesTuple = [steps: Array<Net.StepTuple>, details: Array<string>, chart_title: string, headings: Array<string>, chart: Array<Array<Net.StepTuple>>];
  type StepTuple = [picture: string, title: string, text: string];
  interface Invitation {
    question: Net.Question;
    status: Net.Status;
    sent: boolean;
  }
  interface TableSight {
    update: Net.Table;
    at: number;
    log: Array<Net.Told>;
    advice: Record<string, any>;
  }
  interface Table {
    type: "table";
    match: number;
    step: number;
    names: Array<string>;
    view: Record<string, any>;
    turn: number;
    hold: number;
    clocks: Array<Net.Clock>;
    extra: Array<number>;
    hints: Array<number>;
    highlights: Array<Net.Highlight>;
  }
  interface Clock {
    seat: number;
    left: number;
    total: number;
  }
  interface Told {
    n: number;
    text: string;
  }
  interface Planner {
    kind: "planner";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    has_room: boolean;
  }
  interface EventOptions {
    kind: "event";
    key: string;
    heading: string;
    subheading: string;
    status: Net.Status;
    main: Net.Section;
    actions: Array<Net.Action>;
    game: string;
    settings: Array<Net.Setting>;
  }
  interface Looking {
    type: "look";
    look: Net.Look;
    draft: Net.Draft;
  }
  interface Draft {
    open: boolean;
    events: Array<Net.Event>;
    final: Net.Event | null;
    editing: Net.Event | null;
  }
  interface Event {
    game: string;
    options: Record<string, boolean | number | string>;
  }
  interface Welcome {
    type: "welcome";
    version: number;
    server: string;
    name: string;
    code: string;
    run: number;
    token: string;
    addresses: Array<string>;
    party: string;
    web: boolean;
    ticket: string;
  }
  interface Goodbye {
    type: "goodbye";
    reason: string;
    message: string;
    address: string;
  }
  interface Pong {
    type: "pong";
    stamp: number;
  }
  interface Refusal {
    type: "refusal";
    origin: string;
    title: string;
    message: string;
  }
}
