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

/** A game as the server shows it. */
interface GameState extends Snapshot {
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
  /** Where Aloita alusta returns to. */
  start_ply: number;
  /** The address that a practice game leads back to. */
  origin: string | null;
  status: "playing" | "paused" | "won" | "given_up";
  ply: number;
  plies: number;
  left_ply: number | null;
  clock: ClockReading;
  undos: number;
  hints: number;
  restarts: number;
  /** In a contest: the hints and the cards in `peeked`, in all the player's games on the deal. */
  helps: number;
  hinted: number[];
  peeked: number[];
}

interface Purpose {
  clock_stops: boolean;
  can_give_up: boolean;
  counted: boolean;
  front_page: boolean;
  contest: boolean;
}

/** A game that the browser can play on. */
interface Game extends GameState {
  /** Two characters for each card of the deal, and `??` for a face that is not known. */
  cards: string;
  /** All of them, those past the cursor too. */
  moves: string[];
  /** People are competing on the deal, so the server gives out each face as it is turned. */
  sealed: boolean;
  /** The clock of the game that a restart left. */
  left_ms: number;
}

/** What the browser stores of a game. A change in what a field means needs a new format version. */
interface Copy {
  owner: string;
  batch: string;
  /** How many of the batch's commands the server has, which led to `base`. */
  offset: number;
  base: Game;
  outbox: string[];
  /** `base` after `outbox`. */
  game: Game;
  /** The server may not have `base`: it was begun here, or the server has lost it. */
  fresh: boolean;
  /** The game that was begun when this one was given up. */
  next?: string;
  playedAt: number;
  /** Above that of every game played before, also if the device's clock has been set back. */
  order?: number;
  /** When `game.clock` was read. Null while the page is hidden. */
  tickedAt: number | null;
  /** Rises with every write. */
  revision: number;
}

/** The browser's storage. `watch` hears of what other tabs write. */
interface Store {
  read(name: string): string | null;
  /** False if it could not be stored. */
  write(name: string, text: string): boolean;
  remove(name: string): void;
  names(): string[];
  watch(changed: (name: string) => void): void;
}

/** Moves became a second game, became one that opens after the contest, or were given up. */
type Conflict = "parted" | "kept" | "dropped";

interface Navigator {
  /** Only on iOS, where it is true in a Home Screen app. */
  standalone?: boolean;
}

/** How a page's table differs from the front page's. */
interface TableConfig {
  /** Only a game that passes this is put on the table. */
  awaited?: (game: Game) => boolean;
  /** In place of preparing a new game. */
  onSuits?: (suits: number) => void;
}

interface Choice {
  suits: number;
  difficulty: string;
}

interface Spare extends Choice {
  deal: string;
  par: number | null;
  cards: string;
}

/** The last `count` cards of column `from`. */
interface Group {
  from: number;
  count: number;
}

interface TableMove extends Group {
  to: number;
}

/** What the player asked for. */
type Command =
  | { do: "move"; move: string }
  | { do: "goto"; ply: number }
  | { do: "undo" | "redo" | "restart" | "pause" | "resume" | "hint" };

/** A game with the faces that the browser may know. */
interface KnownGame {
  game: GameState;
  cards: string;
  moves: string;
  sealed: boolean;
  left_ms: number;
}

interface StateReply extends Partial<KnownGame> {
  type: "state";
  game: GameState;
  owner?: string;
  protocol?: number;
  saved?: boolean;
  guest?: string;
  epoch?: string;
}

interface CaughtUpReply {
  type: "caught_up";
  count: number;
  in_step: boolean;
  kept?: boolean;
  game: GameState;
}

interface Idea {
  move: string;
  reason?: string;
  /** The whole route, from `move` on. */
  plan?: string;
}

interface Hint {
  /** The best first. */
  ideas: Idea[];
  dead_end: boolean;
}

interface ErrorReply {
  type: "error";
  code: string;
  message: string;
  reason?: string;
  game?: GameState;
}

type Verdict = "winnable" | "lost" | "unknown";

interface Outlook {
  dead_end: boolean;
  finish: string | null;
}

interface Racer {
  id: number;
  name: string;
  finished: boolean;
  connected: boolean;
  host: boolean;
  place: number | null;
  progress: { status: Game["status"]; runs: number; hidden: number } | null;
}

interface RaceReply {
  type: "race";
  status: "lobby" | "countdown" | "running" | "ended" | "expired";
  starts_in_ms: number | null;
  closes_in_ms: number | null;
  racers: Racer[];
  html: string;
  you?: number;
}

type Reply = { id?: number | null } & (
  | StateReply
  | ({ type: "hint"; version: number } & Hint)
  | ({ type: "unsealed" } & KnownGame)
  | CaughtUpReply
  | { type: "spares"; deals: Spare[]; retired?: string[] }
  | { type: "options"; options: Record<string, unknown> | null }
  | RaceReply
  | ErrorReply
  | ({ type: "outlook"; version: number } & Outlook)
  | { type: "verdict"; version: number; verdict: Verdict; route?: string }
  | {
      type: "turning_point";
      version: number;
      ply: number | null;
      move: string | null;
      after: Verdict | null;
    }
  | { type: "board"; html: string; won: number; voided: boolean }
  | { type: "ok"; version: number; clock: ClockReading }
);

interface Options {
  cardSize: "small" | "normal" | "large";
  textSize: "normal" | "large" | "largest";
  theme: "green" | "light" | "dark" | "contrast";
  speed: "normal" | "slow" | "fast" | "off";
  back: "web" | "lattice" | "wave";
  askToDeal: boolean;
  sameRank: boolean;
  vibration: boolean;
  fourColours: boolean;
  dimBlocked: boolean;
  leftHanded: boolean;
  stockBelow: boolean;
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

/** What a table has to itself. */
interface Room extends Size {
  /** The stock goes beside the columns. By default the shape decides. */
  wide?: boolean;
  /** How much of its foot something lies over. */
  covered?: number;
  /** The text's size, as a multiple of the normal one. */
  text?: number;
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
  /** It has been turned or dealt, and its face has yet to come. */
  awaited?: boolean;
  /** The stock and the completed runs are drawn smaller. */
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
  stock: Point & Size & { scale: number };
  /** The stock's name and count, which can be pressed like the stock. `size` is the most for its text. */
  label: Point & Size & { size: number; side: string };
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
  /** A sentence names columns, so the table shows their numbers. */
  numbered?: boolean;
  /** The cards that were last moved by a tap, which the eye may not have followed. */
  landed?: Group;
  /** The group, targets and stock are a move that was a bad one, and not advice. */
  suspect?: boolean;
}

/** A mistake or a good find. Chances are from 0 to 1. */
interface Moment {
  ply: number;
  table: Snapshot;
  played: string[];
  /** The better line, or in a find the player's own. */
  line: { move: string; reason: string }[];
  name: string;
  why: string;
  mistake: boolean;
  before?: number;
  after?: number;
}

interface Findings {
  summary: string;
  skill: number | null;
  luck: number | null;
  /** One for each ply. */
  chances: number[];
  /** What each move's choice took off the chance. The rest of a change came from the cards. */
  costs: number[];
  moments: Moment[];
}

/** What a review has found so far. */
interface ReviewReport {
  stage: "queued" | "done" | "solving" | "failed";
  /** The reviews that come before it. */
  ahead: number;
  found: Findings | null;
  verdict: { sentence: string; ply: number | null; expert_game: boolean } | null;
}

/** A small table with a goal: a puzzle, a step of a lesson or a worked position. */
interface Exercise {
  table: Snapshot;
  /** The deal, with the faces that a line can turn. */
  cards: string;
  goal: string;
  column: number | null;
  solution: string[];
  /** A puzzle's own. */
  id?: string;
  rating?: number;
  principle?: string;
  /** In place of the usual words. `missed` is said of a line that began with `tempting`. */
  prompt?: string;
  solved?: string;
  missed?: string;
  tempting?: string;
}

interface PuzzleResult {
  misses: number;
  watched: boolean;
  shortest: boolean;
}

/** Where a player stands with puzzles. The browser stores it. */
interface PuzzleStanding {
  owner: string;
  rating: number | null;
  /** The rating of a puzzle that suits them. */
  level: number;
  ahead: Exercise[];
  today: { date: string; puzzle: Exercise; result: PuzzleResult | null } | null;
  streak: number;
  /** One of their own, due for practice. */
  mistake: { game: string; ply: number } | null;
}
