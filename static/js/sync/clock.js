// Keeps the open game's clock going, in its copy and on the server.

import { purposeOf } from "../rules/kinds.js";
import { clocked, reading, ticked } from "./copy.js";

/** @import { Session } from "./session.js" */

const TICK_MS = 5000;

export class Clock {
  #timer = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#wait();
    // The answer to a move has told all that a tick would.
    session.outbox.delivered.listen(({ now }) => now === session.game?.id && this.#wait());
    document.addEventListener("visibilitychange", () => this.#tick());
    session.advanced.listen(
      ({ game, before }) => game.id === before?.id || document.hidden || this.#tick(),
    );
  }

  get ms() {
    const { copy } = this.#session;
    return copy ? reading(copy, Date.now()) : 0;
  }

  #wait() {
    clearInterval(this.#timer);
    this.#timer = setInterval(() => document.hidden || this.#tick(), TICK_MS);
  }

  /** Ticks are also how an idle tab learns that its link has died or its game has changed. */
  #tick() {
    const session = this.#session;
    const { copy, game, link } = session;
    if (copy?.game.clock.running) {
      const next = ticked(copy, Date.now());
      session.copies.put(
        document.hidden && purposeOf(copy.game).clock_stops ? { ...next, tickedAt: null } : next,
      );
    }
    session.outbox.send();
    link.send({ do: "tick", game: game?.id, hidden: document.hidden }, (reply) => {
      const now = session.copy;
      if (!game || now?.game.id !== game.id || now.outbox.length > 0 || now.fresh) return;
      if (reply.type !== "ok" || reply.version !== now.game.version) session.sync(game.id);
      else session.copies.put(clocked(now, reply.clock.ms, Date.now()));
    });
  }
}
