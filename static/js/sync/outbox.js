// Takes what waits to the server, one batch at a time. A batch applies once however often it is
// sent, so any tab may send any game's, and a lost reply costs only another try.

import { Signal } from "../signal.js";
import { batchOf } from "./batch.js";
import { UNKNOWN, acknowledged, carriedOver, doubted, fetched, isUnsent, renamed } from "./copy.js";
import { REPLY_TIMEOUT_MS, isOutage } from "./link.js";

/** @import { Link } from "./link.js" */
/** @import { Copies } from "./copies.js" */

// The slowest link that a long batch is expected to cross.
const BYTES_A_MS = 2;
const EPOCH = "epoch.1";
const RESIGNING = "resigning.1";
// A conflict that a page without a table met, for the next table to tell.
export const UNREAD = "conflict.1";

export class Outbox {
  /** A copy has changed or gone. `now` is where its moves are. @type {Signal<{was: string, now: string}>} */
  delivered = new Signal();
  /** Moves could not join the game that they were made in. @type {Signal<Conflict>} */
  conflicted = new Signal();
  /** The player has deleted their data. @type {Signal} */
  erased = new Signal();

  #busy = false;
  /** Games that were not found, for which a new socket has been tried. @type {Set<string>} */
  #missed = new Set();
  #epoch;
  /** The code of the race to resign, if there is one. */
  #resigning;
  #link;
  #copies;
  #store;

  /** @param {Link} link @param {Copies} copies @param {Store} store */
  constructor(link, copies, store) {
    this.#link = link;
    this.#copies = copies;
    this.#store = store;
    this.#epoch = store.read(EPOCH) ?? "";
    this.#resigning = store.read(RESIGNING);
    link.lost.listen(() => (this.#busy = false));
    link.turnedAway.listen(({ reason }) => reason === "erased" && this.erased.emit());
  }

  get isEmpty() {
    return !this.#resigning && !this.#copies.anyUnsent;
  }

  /** A new epoch is a restore from a backup, which may lack anything that was confirmed. @param {StateReply} greeting */
  greet({ epoch = "", owner }) {
    if (epoch !== (this.#store.read(EPOCH) ?? this.#epoch)) {
      for (const copy of this.#copies.all())
        if (copy.owner === owner && copy.base.plies > 0) this.#copies.put(doubted(copy));
      this.#store.write(EPOCH, epoch);
    }
    this.#epoch = epoch;
    this.send();
  }

  /** It is kept until the server has answered it. @param {string} race */
  resign(race) {
    this.#resigning = race;
    this.#store.write(RESIGNING, race);
    this.send();
  }

  send() {
    if (this.#busy || !this.#link.online) return;
    const copy = this.#copies
      .all()
      .filter((each) => isUnsent(this.#ready(each)))
      .pop();
    if (copy?.base.sealed && copy.base.version === UNKNOWN) this.#compare(copy);
    else if (copy) this.#deliver(copy, copy.base.version === UNKNOWN);
    // Moves that are still on their way count toward a racer's place, so they go first.
    else if (this.#resigning) this.#sendResignation();
  }

  /** A game is given up only once its successor is stored, or a greeting between the two would deal a third. @param {Copy} copy */
  #ready(copy) {
    const early = copy.next && copy.outbox.length > 0 && this.#copies.get(copy.next)?.fresh;
    return early ? { ...copy, outbox: copy.outbox.slice(0, -1) } : copy;
  }

  /** @param {object} command @param {(reply: Reply) => void} answer */
  #ask(command, answer) {
    this.#busy = true;
    const timeout = REPLY_TIMEOUT_MS + JSON.stringify(command).length / BYTES_A_MS;
    const handle = (/** @type {Reply} */ reply) => {
      this.#busy = false;
      const error = reply.type === "error" ? reply : null;
      if (error?.reason === "erased") return this.erased.emit();
      if (isOutage(reply)) return this.#link.reconnect();
      if (error?.code === "rate_limited") return setTimeout(() => this.send(), REPLY_TIMEOUT_MS);
      answer(reply);
      this.send();
    };
    this.#link.send(command, handle, timeout);
  }

  /**
   * The answer is given the copy as it is by then, unless another tab has replaced it.
   * @param {Copy} sent @param {object} command @param {(reply: Reply, copy: Copy) => void} answer
   */
  #askAbout(sent, command, answer) {
    this.#ask(command, (reply) => {
      const copy = this.#copies.get(sent.game.id);
      if (copy?.batch === sent.batch && (copy.offset === sent.offset || reply.type !== "error"))
        answer(reply, copy);
      else this.delivered.emit({ was: sent.game.id, now: sent.game.id });
    });
  }

  /** @param {Copy} sent @param {boolean} withBase */
  #deliver(sent, withBase) {
    // The server orders games by these moments, and the device's clock may have been set back.
    const copies = this.#copies.all();
    const later = copies.slice(
      0,
      copies.findIndex(({ game }) => game.id === sent.game.id),
    );
    const playedAt = Math.min(sent.playedAt, ...later.map((copy) => copy.playedAt));
    const batch = batchOf({ ...this.#ready(sent), playedAt }, Date.now(), withBase);
    this.#askAbout(sent, batch, (reply, copy) => {
      if (reply.type === "caught_up" && !reply.kept) this.#acknowledge(copy, reply);
      // Sending the line again replaces the one that was kept.
      else if (reply.type === "caught_up" && copy.outbox.length > sent.outbox.length)
        this.#deliver(copy, true);
      else if (reply.type === "caught_up") this.#drop(copy, "kept");
      else if (!withBase && copy.base.sealed) this.#compare(copy, true);
      else if (!withBase) this.#deliver(copy, true);
      // The player was merged into another, and only a new socket reads the new cookie.
      else if (reply.type === "error" && reply.code === "not_found" && !reply.reason)
        this.#link.reconnect();
      else this.#drop(copy);
    });
  }

  /** @param {Copy} copy @param {CaughtUpReply} reply */
  #acknowledge(copy, reply) {
    const [was, now] = [copy.game.id, reply.game.id];
    const next = acknowledged(copy, reply, Date.now());
    if (now === was) this.#copies.put(next);
    else if (!this.#copies.get(now)) {
      const version = next.base.sealed ? UNKNOWN : next.base.version;
      const { kind, date, race } = reply.game;
      this.#copies.put(renamed(next, { id: now, version, kind, date, race }));
      this.#copies.remove(was);
    } else if (isUnsent(next)) {
      // Another tab is playing the second game already, so the rest is a line of its own.
      this.#copies.put(renamed(next, { version: UNKNOWN }));
      return;
    } else this.#copies.remove(was);
    if (now !== was) this.conflicted.emit("parted");
    this.delivered.emit({ was, now });
  }

  /**
   * The server does not take a contest's line on trust, so the browser has to compare. A line that
   * cannot be carried over is sent whole, to be kept as a game of its own.
   * @param {Copy} sent
   */
  #compare(sent, refused = false) {
    const { id } = sent.game;
    this.#askAbout(sent, { do: "unseal", game: id, seen: true }, (reply, copy) => {
      if (reply.type === "error" && reply.code === "not_found") return this.#seek(copy);
      // The same commands on the same version would only be refused again.
      const comparable =
        reply.type === "unsealed" && !(refused && reply.game.version === copy.base.version);
      const carried = comparable && carriedOver(copy, fetched(reply, copy.owner, Date.now(), copy));
      if (!carried) return this.#deliver(copy, true);
      this.#copies.put(carried);
      this.delivered.emit({ was: id, now: id });
    });
  }

  /** A transfer changes the cookie, and removes a daily that the server thought untouched. @param {Copy} sent */
  #seek(sent) {
    const { id, suits, date } = sent.game;
    if (!this.#missed.has(id)) {
      this.#missed.add(id);
      this.#link.reconnect();
    } else if (date) {
      this.#askAbout(sent, { do: "daily", suits, date }, (reply, copy) => {
        if (reply.type !== "state" || reply.game.id === id) return this.#drop(copy);
        const now = reply.game.id;
        const revision = this.#copies.get(now)?.revision ?? 0;
        this.#copies.put({ ...renamed(copy, { id: now, version: UNKNOWN }), revision });
        this.#copies.remove(id);
        this.delivered.emit({ was: id, now });
      });
    } else this.#drop(sent);
  }

  /** @param {Copy} copy @param {Conflict} conflict */
  #drop(copy, conflict = "dropped") {
    // Another tab would take a missing copy's place with its own, so an empty one stays.
    const emptied = { ...copy, outbox: [], fresh: false, game: copy.base };
    this.#copies.put(renamed(emptied, { version: UNKNOWN }));
    this.conflicted.emit(conflict);
    this.delivered.emit({ was: copy.game.id, now: copy.game.id });
  }

  #sendResignation() {
    this.#ask({ do: "resign", race: this.#resigning }, () => {
      this.#resigning = null;
      this.#store.remove(RESIGNING);
      this.delivered.emit({ was: "", now: "" });
    });
  }
}
