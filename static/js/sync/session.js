// The game at this tab's table. It is played on the browser's copy, and the server is told afterwards.

import { say } from "../language.js";
import { Copies } from "./copies.js";
import { UNKNOWN, clocked, doubted, fetched, informed, isUnsent, played } from "./copy.js";
import { Outbox, UNREAD } from "./outbox.js";
import { copyFor } from "./query.js";
import { wordOf } from "../rules/engine.js";
import { awaitsFaces } from "../rules/position.js";
import { Signal } from "../signal.js";
import { ERASED, eraseAll } from "../storage.js";
import { isOutage, socketAddress } from "./link.js";

/** @import { Link } from "./link.js" */

// How long the server may take to say that a later game was played on another device.
const GREETING_WAIT_MS = 1000;
/** @type {Conflict[]} */
export const CONFLICTS = ["parted", "kept", "dropped"];

export class Session {
  /** `game` is new, or has reached the server. @type {Signal<Game>} */
  changed = new Signal();
  /**
   * The game has moved on, and all its face-up cards are known. It is `midway` when more commands
   * of the same gesture follow.
   * @type {Signal<{game: Game, before: Game | null, command?: Command, midway: boolean}>}
   */
  advanced = new Signal();
  /** @type {Signal<{message: string, reason?: string}>} */
  refused = new Signal();
  /** The player has deleted their data, and this tab has stopped. @type {Signal} */
  erased = new Signal();

  /** @type {Game | null} */
  game = null;
  /** The server has all of `game`. */
  settled = true;
  /** The command that led to `game`, if it was this tab's. @type {Command | undefined} */
  lastDone;
  /** Only a game that passes this is put on the table. @type {(game: Game) => boolean} */
  awaited = () => true;
  /** Whether the player is asked about a command first. @type {(command: Command, goOn: () => void) => boolean} */
  holdsBack = () => false;
  /** Whose games the socket reaches. */
  owner = "";
  /** Which game the page's address is about, such as `deal=CODE`. */
  query;

  /** @type {Game | null} */
  #told = null;
  #outline = "";
  #guest = "";
  #store;

  /** @param {string} query @param {Store} store @param {(address: () => string, hasPlayer: () => boolean) => Link} makeLink */
  constructor(query, store, makeLink) {
    this.query = query;
    this.#store = store;
    this.copies = new Copies(store);
    this.link = makeLink(
      () => this.#address(),
      () => this.copies.all().length > 0,
    );
    this.outbox = new Outbox(this.link, this.copies, store);

    this.link.greeted.listen((greeting) => this.#greet(greeting));
    this.link.pushed.listen((message) => message.type === "state" && this.take(message));
    this.link.lost.listen(() => this.#openStored());
    this.outbox.erased.listen(() => this.#erase());
    this.outbox.delivered.listen((delivery) => this.#follow(delivery));
    this.outbox.conflicted.listen((conflict) => this.#tell(conflict));
    store.watch((name) =>
      name === ERASED ? this.#erase() : Copies.idOf(name) === this.game?.id && this.show(),
    );
  }

  get copy() {
    return this.game && this.copies.get(this.game.id);
  }

  start() {
    this.#openUnsent();
    setTimeout(() => this.#openStored(), GREETING_WAIT_MS);
    const unread = CONFLICTS.find((conflict) => conflict === this.#store.read(UNREAD));
    this.#store.remove(UNREAD);
    if (unread) this.#tell(unread);
    this.link.connect();
  }

  /** Whether an answer about that game still holds. @param {Game} game */
  isAt({ id, version }) {
    return this.settled && this.game?.id === id && this.game.version === version;
  }

  /** @param {Command[]} commands Those of one gesture. */
  ask(...commands) {
    if (commands.some((each) => this.holdsBack(each, () => this.ask(...commands)))) return;
    for (const [index, command] of commands.entries()) {
      const { copy } = this;
      const next = copy && played(copy, wordOf(command), Date.now());
      if (!next) break;
      this.show(this.copies.putFirst(next), command, index < commands.length - 1);
    }
    this.outbox.send();
  }

  /** Opens a game that the server has sent. @param {StateReply} reply */
  take(reply) {
    // During an upgrade, a replica of the release before sends it without its cards.
    if (reply.cards) this.#receive(/** @type {KnownGame} */ (reply));
    else this.sync(reply.game.id);
  }

  /** Fetches a game that has changed elsewhere. @param {string} id */
  sync(id) {
    const asker = this.game?.id;
    this.link.send({ do: "unseal", game: id, seen: true }, (reply) => {
      if (this.game?.id !== asker) return;
      if (reply.type === "unsealed") this.#receive(reply);
      // It was given up, and the refusal names the game that followed.
      else if (reply.type === "error" && reply.game) this.sync(reply.game.id);
      // The player may have been deleted or merged, and only a new socket reads the new cookie.
      else if (isOutage(reply) || (reply.type === "error" && reply.code === "not_found"))
        this.link.reconnect();
    });
  }

  /** Puts a copy on the table. @param {Copy | null} copy @param {Command} [command] This tab's, which led to it. @returns {void} */
  show(copy = this.copy, command = undefined, midway = false) {
    if (copy?.game.status === "given_up") copy = copy.next ? this.copies.get(copy.next) : null;
    if (!copy || !this.awaited(copy.game)) return;
    if (copy.game.status === "given_up") return this.show(copy);
    const settled = !isUnsent(copy) && copy.game.version !== UNKNOWN;
    // Only the server can say that a contest is won, and in what time.
    const held = copy.game.sealed && copy.game.status === "won" && !settled;
    /** @type {Game} */
    const game = held ? { ...copy.game, status: "playing" } : copy.game;
    const { version, assisted, cards, helps } = game;
    const outline = [placeOf(game), settled, version, assisted, cards, helps].join("|");
    if (outline === this.#outline && !command) return;
    if (command || !this.game || game.id !== this.game.id || game.ply !== this.game.ply)
      this.lastDone = command;
    [this.game, this.settled, this.#outline] = [game, settled, outline];
    this.changed.emit(game);

    const before = this.#told;
    if (awaitsFaces(game) || (before && placeOf(before) === placeOf(game))) return;
    this.#told = game;
    this.advanced.emit({ game, before, command: this.lastDone, midway });
  }

  #address() {
    // A game that was opened only for want of a greeting gives way to the server's choice.
    const query = new URLSearchParams(
      this.game && (this.owner || !this.settled) ? { game: this.game.id } : this.query,
    );
    if (this.#guest) query.set("guest", this.#guest);
    query.set("unseal", "2");
    return socketAddress(query);
  }

  #openStored() {
    if (!this.game) this.show(copyFor(this.copies.all(), this.query) ?? null);
  }

  /** The server cannot know of a later game than one whose moves it lacks. */
  #openUnsent() {
    const stored = copyFor(this.copies.all(), this.query);
    if (stored && isUnsent(stored)) this.#openStored();
  }

  /** @param {StateReply} greeting */
  #greet(greeting) {
    const { owner = "", guest } = greeting;
    this.owner = owner;
    this.#guest = guest ?? this.#guest;
    if (guest) this.copies.keepInMemory(this.game?.id ?? "");
    this.outbox.greet(greeting);
    this.#openUnsent();
    this.take(greeting);
  }

  /** @param {Conflict} conflict */
  #tell(conflict) {
    this.refused.emit({ message: say(`conflict.${conflict}`), reason: conflict });
  }

  /** @param {KnownGame} reply */
  #receive(reply) {
    const { id, version, clock } = reply.game;
    const [open, old, now] = [this.copy, this.copies.get(id), Date.now()];
    // Moves that wait come first. Their own reply will say if the game has gone another way.
    const stays = open && open.game.id !== id && isUnsent(open);
    let copy = fetched(reply, this.owner, now, old);
    if (old && isUnsent(old)) copy = informed(old, reply);
    else if (old?.base.version === version) copy = clocked(informed(old, reply), clock.ms, now);
    // The server has lost moves, or the answer is older than what another tab has stored since.
    else if (old && old.base.version > version) copy = doubted(informed(old, reply));
    // Only looking at a page must not push the game in progress off the front page.
    const looked = copy.game.plies === 0 && /(deal|suits)=/.test(this.query);
    if (!isUnsent(copy)) copy = { ...copy, owner: this.owner };
    const stored =
      isUnsent(copy) || stays || looked
        ? this.copies.put(copy)
        : this.copies.putFirst({ ...copy, playedAt: now });
    if (!stays) this.show(stored);
    this.copies.prune(this.owner, this.game?.id ?? id);
    this.outbox.send();
  }

  /** @param {{was: string, now: string}} delivery */
  #follow({ was, now }) {
    if (was !== this.game?.id) return;
    const copy = this.copies.get(now);
    this.show(copy);
    if (!copy || (!isUnsent(copy) && copy.game.version === UNKNOWN)) this.sync(now);
  }

  #erase() {
    this.link.close();
    this.copies.keepInMemory("");
    this.copies.remove(this.game?.id ?? "");
    eraseAll(this.#store);
    this.erased.emit();
  }
}

/** @param {Game} game */
const placeOf = ({ id, ply, plies, status, left_ply, ids }) =>
  [id, ply, plies, status, left_ply, ids.join(";")].join("|");
