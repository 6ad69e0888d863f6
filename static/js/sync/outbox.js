// Takes the outboxes to the server, one batch at a time. A batch applies once however often it is
// sent, so any tab may send any game's, and a lost reply costs only another try.

import { REPLY_TIMEOUT_MS, isOutage } from "./link.js";
import { Signal } from "../signal.js";
import { batchOf } from "./batch.js";
import { UNKNOWN, acknowledged, carriedOver, fetched, isUnsent, renamed } from "./copy.js";

/** @import { Link } from "./link.js" */
/** @import { Copies } from "./copies.js" */

// The slowest link that a long batch is expected to cross.
const BYTES_A_MS = 2;

export class Outbox {
  /** A copy has changed or gone. `now` is where its moves are, and `parted` that they became a second game. @type {Signal<{was: string, now: string, parted?: boolean}>} */
  delivered = new Signal();
  /** Unsent moves had to be given up. @type {Signal<Game>} */
  dropped = new Signal();
  /** The player has deleted their data. @type {Signal} */
  erased = new Signal();

  #busy = false;
  /** Games that were not found, for which a new socket has been tried. @type {Set<string>} */
  #missed = new Set();
  #link;
  #copies;

  /** @param {Link} link @param {Copies} copies */
  constructor(link, copies) {
    this.#link = link;
    this.#copies = copies;
    link.lost.listen(() => (this.#busy = false));
  }

  send() {
    if (this.#busy || !this.#link.online) return;
    const copy = this.#copies
      .all()
      .filter((each) => isUnsent(this.#ready(each)))
      .pop();
    if (!copy) return;
    if (copy.base.sealed && copy.base.version === UNKNOWN) this.#compare(copy);
    else this.#deliver(copy, false);
  }

  /** A game is given up only once its successor is stored, or a greeting between the two would deal a third. @param {Copy} copy */
  #ready(copy) {
    const early = copy.next && copy.outbox.length > 0 && this.#copies.get(copy.next)?.fresh;
    return early ? { ...copy, outbox: copy.outbox.slice(0, -1) } : copy;
  }

  /**
   * The answer is given the copy as it is by then, unless another tab has replaced it.
   * @param {Copy} sent @param {object} command @param {(reply: Reply, copy: Copy) => void} answer
   */
  #ask(sent, command, answer) {
    this.#busy = true;
    const timeout = REPLY_TIMEOUT_MS + JSON.stringify(command).length / BYTES_A_MS;
    const handle = (/** @type {Reply} */ reply) => {
      this.#busy = false;
      const error = reply.type === "error" ? reply : null;
      if (isOutage(reply)) return this.#link.reconnect();
      if (error?.reason === "erased") return this.erased.emit();
      // The next tick tries again.
      if (error?.code === "rate_limited") return;
      const copy = this.#copies.get(sent.game.id);
      if (copy?.batch === sent.batch && (copy.offset === sent.offset || !error))
        answer(reply, copy);
      else this.delivered.emit({ was: sent.game.id, now: sent.game.id });
      this.send();
    };
    this.#link.send(command, handle, timeout);
  }

  /** @param {Copy} sent @param {boolean} withBase */
  #deliver(sent, withBase) {
    const batch = batchOf(this.#ready(sent), Date.now(), withBase);
    this.#ask(sent, batch, (reply, copy) => {
      if (reply.type === "caught_up") this.#acknowledge(copy, reply);
      else if (copy.base.sealed && reply.type === "error" && reply.code === "stale")
        this.#compare(copy);
      else if (!copy.base.sealed && !("base" in batch)) this.#deliver(copy, true);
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
      this.#copies.put(renamed(next, { id: now, kind: "casual", date: null }));
      this.#copies.remove(was);
    } else if (isUnsent(next)) {
      // Another tab is playing the second game already, so the rest is a line of its own.
      this.#copies.put(renamed(next, { version: UNKNOWN }));
      return;
    } else this.#copies.remove(was);
    this.delivered.emit({ was, now, parted: now !== was });
  }

  /** The server does not take a contest's line on trust, so the browser has to compare. @param {Copy} sent */
  #compare(sent, game = sent.game.id) {
    this.#ask(sent, { do: "unseal", game, seen: true }, (reply, copy) => {
      if (reply.type === "error" && reply.code === "not_found") return this.#seek(copy);
      const carried =
        reply.type === "unsealed" &&
        carriedOver(copy, fetched(reply, copy.owner, Date.now(), copy));
      if (!carried) return this.#drop(copy);
      this.#copies.put(carried);
      if (game !== copy.game.id) this.#copies.remove(copy.game.id);
      this.delivered.emit({ was: copy.game.id, now: game });
    });
  }

  /** A transfer changes the cookie, and removes a daily that the server thought untouched. @param {Copy} sent */
  #seek(sent) {
    const { id, suits, date } = sent.game;
    if (!this.#missed.has(id)) {
      this.#missed.add(id);
      this.#link.reconnect();
    } else if (date) {
      this.#ask(sent, { do: "daily", suits, date }, (reply, copy) =>
        reply.type === "state" ? this.#compare(copy, reply.game.id) : this.#drop(copy),
      );
    } else this.#drop(sent);
  }

  /** @param {Copy} copy */
  #drop(copy) {
    // Another tab would take a missing copy's place with its own, so an empty one stays.
    const emptied = { ...copy, outbox: [], fresh: false, game: copy.base };
    this.#copies.put(renamed(emptied, { version: UNKNOWN }));
    this.delivered.emit({ was: copy.game.id, now: copy.game.id });
    this.dropped.emit(copy.game);
  }
}
