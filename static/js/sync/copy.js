// The browser's copy of one game: what the server has, the commands played since, and their result.
// Every function is pure, and gives a new copy.

import { apply, clockRuns, isOver, knowing } from "../rules/engine.js";
import { purposeOf } from "../rules/kinds.js";
import { positionAfter, withFacesIn, withFacesOf } from "../rules/position.js";

/** The version of a game that the server does not have, or has taken further. */
export const UNKNOWN = -1;
// As on the server, a tablet that falls asleep costs a casual game this much at most.
const LONGEST_GAP_MS = 10000;
const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

const NO_HELPS = { helps: 0, hinted: [], peeked: [] };

const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(12))]
    .map((byte) => ID_LETTERS[byte % ID_LETTERS.length])
    .join("");

/** @param {Copy} copy */
export const isUnsent = ({ outbox, fresh }) => fresh || outbox.length > 0;

/**
 * A game from a release that had no helps or practice games. Worked positions were then casual
 * games on deals whose codes begin so.
 * @param {Game} game @returns {Game}
 */
export function upgraded(game) {
  if (!game.hinted) game = { ...game, ...NO_HELPS };
  if (game.start_ply !== undefined) return game;
  const kind = game.deal.startsWith("STRATEG") ? "practice" : game.kind;
  return { ...game, kind, start_ply: 0, origin: null };
}

/** @param {Game} game @param {string} owner @param {number} now @returns {Copy} */
function copyOf(game, owner, now) {
  return {
    owner,
    batch: newId(),
    offset: 0,
    base: game,
    outbox: [],
    game,
    fresh: false,
    playedAt: 0,
    tickedAt: now,
    revision: 0,
  };
}

/**
 * The server's game, in place of a copy that had nothing to send.
 * @param {KnownGame} reply @param {string} owner @param {number} now @param {Copy | null} old
 * @returns {Copy}
 */
export function fetched({ game: state, cards, moves, sealed, left_ms }, owner, now, old) {
  const known = old?.game.deal === state.deal ? withFacesIn(cards, old.game.cards) : cards;
  const game = upgraded({
    ...state,
    cards: known,
    moves: moves.split(" ").filter(Boolean),
    sealed,
    left_ms,
  });
  const copy = copyOf(
    { ...game, clock: { ms: game.clock.ms, running: clockRuns(game) } },
    owner,
    now,
  );
  return { ...copy, playedAt: old?.playedAt ?? 0, order: old?.order, revision: old?.revision ?? 0 };
}

/** A casual game that the server has yet to hear of. @param {Spare} spare @param {string} owner @param {number} now @returns {Copy} */
export function begun({ deal, suits, difficulty, par, cards }, owner, now, assisted = false) {
  /** @type {Game} */
  const game = {
    ...positionAfter(cards, []),
    ...{
      id: newId(),
      version: UNKNOWN,
      deal,
      suits,
      difficulty,
      par,
      verified: par !== null,
      assisted,
    },
    ...{
      kind: "casual",
      date: null,
      race: null,
      origin: null,
      start_ply: 0,
      status: "playing",
      cards,
      sealed: false,
      moves: [],
      ply: 0,
      plies: 0,
    },
    ...{
      left_ply: null,
      left_ms: 0,
      clock: { ms: 0, running: false },
      undos: 0,
      hints: 0,
      restarts: 0,
      ...NO_HELPS,
    },
  };
  return { ...copyOf(game, owner, now), fresh: true, playedAt: now };
}

/** @param {Copy} copy @param {number} now */
export function reading({ game, tickedAt }, now) {
  if (!game.clock.running || tickedAt === null) return game.clock.ms;
  const gap = Math.max(0, now - tickedAt);
  return game.clock.ms + (purposeOf(game).clock_stops ? Math.min(gap, LONGEST_GAP_MS) : gap);
}

/** @param {Copy} copy @param {number} now @returns {Copy} */
export function ticked(copy, now, ms = reading(copy, now)) {
  return { ...copy, game: { ...copy.game, clock: { ...copy.game.clock, ms } }, tickedAt: now };
}

/**
 * With the server's reading of the clock of `base`. A contest's time is the server's. A casual
 * game's may have run on another device, and never goes back.
 * @param {Copy} copy @param {number} ms @param {number} now @returns {Copy}
 */
export function clocked(copy, ms, now) {
  const { base, game, tickedAt } = copy;
  if (!purposeOf(game).clock_stops) return ticked(copy, now, ms);
  const sameClock = game.restarts === base.restarts && game.left_ply === base.left_ply;
  if (!sameClock || ms <= reading(copy, now)) return copy;
  return { ...ticked(copy, now, ms), tickedAt: tickedAt && now };
}

/** Null if the rules forbid the command. @param {Copy} before @param {string} command @param {number} now @returns {Copy | null} */
export function played(before, command, now) {
  const copy = ticked(before, now);
  const game = apply(copy.game, command);
  const playedAt = command === "give_up" ? copy.playedAt : now;
  return game && { ...copy, game, outbox: [...copy.outbox, command], playedAt };
}

/** With the faces and the coach's mark that the server has told since. @param {Copy} copy @param {KnownGame} reply */
export function informed(copy, { cards, sealed, game: state }) {
  const { assisted, kind, origin, start_ply } = state;
  const base = knowing(copy.base, withFacesIn(cards, copy.base.cards));
  // An upgrade of the server turns some casual games into practice.
  const practice = origin && !base.origin && { kind, start_ply };
  const told = { ...practice, origin, assisted, sealed: sealed && base.sealed };
  const counts = state.version === base.version && helpsIn(state);
  return replayed(copy, { ...base, ...told, ...counts }, copy.outbox);
}

/** A hint on another device changes these, and not the version. @param {GameState} state */
const helpsIn = ({ hints, helps, hinted, peeked }) => hinted && { hints, helps, hinted, peeked };

/** Without the commands that the server now has. @param {Copy} copy @param {CaughtUpReply} reply @param {number} now @returns {Copy} */
export function acknowledged(copy, { count, in_step, game: state }, now) {
  const done = count - copy.offset;
  if (done < 0 || (done === 0 && !copy.fresh)) return copy;
  const stored = replayed(
    copy,
    knowing(copy.base, withFacesOf(copy.base.cards, state)),
    copy.outbox.slice(0, done),
  );
  // Another tab has sent commands that this one never saw.
  const missed = done > copy.outbox.length;
  const base = {
    ...stored.game,
    version: in_step && !missed ? state.version : UNKNOWN,
    ...(in_step && !missed && helpsIn(state)),
    assisted: state.assisted,
    // A restored server may have had to take the deal in anew.
    deal: state.deal,
  };
  const next = { ...replayed(copy, base, copy.outbox.slice(done)), offset: count, fresh: false };
  if (missed) return renamed(next);
  // The server has just been told the time of an open daily.
  const told = !purposeOf(base).clock_stops && !base.sealed;
  return in_step && !told ? clocked(next, state.clock.ms, now) : next;
}

/** As a batch that the server has not seen, and if `changes` say so as another game. @param {Copy} copy @param {Partial<Game>} changes @returns {Copy} */
export function renamed(copy, changes = {}) {
  return {
    ...copy,
    batch: newId(),
    offset: 0,
    base: { ...copy.base, ...changes },
    game: { ...copy.game, ...changes },
  };
}

/**
 * A sealed game's unsent moves on top of the server's game, or null if that has gone another way.
 * @param {Copy} copy @param {Copy} server @returns {Copy | null}
 */
export function carriedOver(copy, server) {
  const [was, mine, theirs] = [copy.base, copy.game, server.base];
  const place = (/** @type {Game} */ { moves, ply, status, left_ply }) =>
    [moves, ply, status, left_ply].join("|");
  if (place(was) === place(theirs)) return replayed(server, theirs, copy.outbox);
  const shared = Math.min(mine.plies, theirs.plies);
  if (mine.moves.slice(0, shared).join() !== theirs.moves.slice(0, shared).join()) return null;
  if (isOver(theirs)) return shared === mine.plies ? server : null;
  // The server may have lost a hint, or never heard of it.
  const owed = mine.hinted.filter((ply) => !theirs.hinted.includes(ply));
  const earlier = owed.some((ply) => ply <= shared) ? ["hint"] : [];
  if (shared === mine.plies) return replayed(server, theirs, earlier);
  const commands = [
    ...(theirs.status === "paused" ? ["resume"] : []),
    ...(theirs.ply < shared ? [`goto:${shared}`] : []),
    ...earlier,
    ...mine.moves
      .slice(shared)
      .flatMap((move, at) => (owed.includes(shared + at + 1) ? [move, "hint"] : [move])),
    ...(mine.ply < mine.plies ? [`goto:${mine.ply}`] : []),
  ];
  return replayed(server, theirs, commands);
}

/** To be sent again, since the server may have lost what it confirmed. @param {Copy} copy @returns {Copy} */
export function doubted(copy) {
  if (copy.base.status !== "given_up") return { ...copy, fresh: true };
  // A batch's base has no word for having been given up.
  return { ...renamed(copy), base: { ...copy.base, status: "playing" }, outbox: ["give_up"] };
}

/** Whether `copy` has something that `other` lacks, when two tabs have written at once. @param {Copy} copy @param {Copy} other */
export function isAhead(copy, other) {
  if (copy.batch !== other.batch)
    return copy.revision + Number(isUnsent(copy) && !isUnsent(other)) > other.revision;
  const end = (/** @type {Copy} */ { offset, outbox }) => offset + outbox.length;
  return (
    (end(copy) - end(other) || copy.offset - other.offset || copy.revision - other.revision) > 0
  );
}

/** The clock stays as it is. A command that new faces show to be impossible ends the outbox. @param {Copy} copy @param {Game} base @param {string[]} commands @returns {Copy} */
function replayed(copy, base, commands) {
  let game = base;
  const outbox = [];
  for (const command of commands) {
    const next = apply(game, command);
    if (!next) break;
    game = next;
    outbox.push(command);
  }
  const clock = { ms: copy.game.clock.ms, running: clockRuns(game) };
  return { ...copy, base, outbox, game: { ...game, clock, left_ms: copy.game.left_ms } };
}
