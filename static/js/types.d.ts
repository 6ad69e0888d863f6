// The shapes that the client's modules share. docs/protocol.md explains the server's fields.

/** `TS` is the ten of spades. Null is a card on its way up, whose face the server has yet to send. */
type Card = string | null;

/** All that is needed to draw a table. A replay can make these without a socket. */
interface Snapshot {
  /** When it changes, an opening position is dealt out from the stock. */
  deal?: string;
  columns: { hidden: number; cards: Card[] }[];
  ids: number[][];
  stock: number;
  completed: string[];
  completed_ids: number[][];
  score: number;
}

/** One position of a replay, and the move that was played from it. */
interface Frame extends Snapshot {
  move: string | null;
}

interface ClockReading {
  ms: number;
  running: boolean;
}

interface Game extends Snapshot {
  id: string;
  version: number;
  deal: string;
  suits: number;
  difficulty: string;
  verified: boolean;
  par: number | null;
  assisted: boolean;
  kind: string;
  date: string | null;
  race: string | null;
  status: "playing" | "paused" | "won";
  ply: number;
  plies: number;
  left_ply: number | null;
  clock: ClockReading;
  undos: number;
  hints: number;
  restarts: number;
}

/** The last `count` cards of column `from`. */
interface Group {
  from: number;
  count: number;
}

interface TableMove extends Group {
  to: number;
}

/** What the player asked for. The session adds the game and its version when its turn comes. */
type Command =
  | { do: "move"; move: string }
  | { do: "goto"; ply: number }
  | { do: "undo" | "redo" | "restart" | "pause" | "resume" | "hint" }
  | { do: "new"; suits: number; difficulty: string };

/** Commands that have not been answered, and the game that the first was made on. */
interface Unsent {
  before: Game;
  commands: Command[];
}

interface StateReply {
  type: "state";
  game: Game;
  protocol?: number;
  saved?: boolean;
  guest?: string;
}

interface HintReply {
  type: "hint";
  version: number;
  move: string | null;
  dead_end: boolean;
}

interface ErrorReply {
  type: "error";
  code: string;
  message: string;
  reason?: string;
  game?: Game;
}

type Verdict = "winnable" | "lost" | "unknown";

interface Outlook {
  dead_end: boolean;
  finish: string | null;
}

interface Racer {
  id: number;
  connected: boolean;
  host: boolean;
  place: number | null;
  progress: { status: Game["status"] | "given_up"; runs: number; hidden: number } | null;
}

interface RaceReply {
  type: "race";
  status: "lobby" | "countdown" | "running" | "ended" | "expired";
  starts_in_ms: number | null;
  racers: Racer[];
  html: string;
  you?: number;
}

type Reply = { id?: number | null } & (
  | StateReply
  | HintReply
  | RaceReply
  | ErrorReply
  | ({ type: "outlook"; version: number } & Outlook)
  | { type: "verdict"; version: number; verdict: Verdict; route?: string }
  | { type: "turning_point"; version: number; ply: number | null; move: string | null; after: Verdict | null }
  | { type: "board"; html: string }
  | { type: "ok"; version: number; clock: ClockReading }
);

interface Options {
  cardSize: "small" | "normal" | "large";
  textSize: "normal" | "large" | "largest";
  theme: "green" | "light" | "dark" | "contrast";
  speed: "normal" | "slow" | "fast" | "off";
  fourColours: boolean;
  dimBlocked: boolean;
  leftHanded: boolean;
  hideClock: boolean;
  oneTap: boolean;
  mixedMoves: boolean;
  sound: boolean;
}

interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

/** Where one card lies. `pile` is `stock`, `column-0`… or `run-0`…, and `index` counts from its bottom. */
interface Place extends Point {
  id: number;
  card: Card;
  pile: string;
  index: number;
  /** The rank's font size, which is less than usual on the covered cards of a crowded column. */
  rank: number;
  /** Face up in a column, but not of the group at its end. */
  blocked?: boolean;
  /** Completed runs are drawn small where they lie beside the columns. */
  scale?: number;
}

interface CardMetrics extends Size {
  /** The rank's font size. */
  rank: number;
  /** The most that shows of a covered face-up card. */
  strip: number;
  /** Too narrow for pips. */
  compact: boolean;
}

interface Layout {
  card: CardMetrics;
  /** From one column's left edge to the next one's. */
  pitch: number;
  /** More than the height offered when a column cannot be both legible and short enough. */
  height: number;
  stock: Point & Size;
  runs: (Point & { scale: number })[];
  columns: (Point & { places: Place[] })[];
  /** All 104, each pile from the bottom up. */
  places: Place[];
}

/** What lies under a point. `count` is the cards from there to the free end: 0 on bare table. */
type Spot = "stock" | Group | null;

interface Marks {
  /** Cards in the hand, or those that a hint or a refusal points at. */
  group?: Group;
  targets?: number[];
  stock?: boolean;
  /** The cards that were last moved by a tap, which the eye may not have followed. */
  landed?: Group;
}
