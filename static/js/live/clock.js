// The server keeps the clock. This keeps it going with ticks, and runs on between its readings.

/** @import { Session } from "./session.js" */

const TICK_AFTER_MS = 5000;
// The server counts no more than this of any silence, so neither does the display.
const LONGEST_GAP_MS = 10000;

export class Clock {
  /** @type {ClockReading} */
  #reading = { ms: 0, running: false };
  #readAt = 0;
  #timer = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.confirmed.listen(({ game }) => this.#set(game.clock));
    session.link.lost.listen(() => this.#set({ ms: this.ms, running: false }));
    session.link.greeted.listen(() => document.hidden || this.#tick());
    document.addEventListener("visibilitychange", () => this.#tick());
  }

  get ms() {
    const { ms, running } = this.#reading;
    return ms + (running ? Math.min(LONGEST_GAP_MS, performance.now() - this.#readAt) : 0);
  }

  /** @param {ClockReading} reading */
  #set(reading) {
    this.#reading = reading;
    this.#readAt = performance.now();
    this.#tickLater();
  }

  #tickLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => document.hidden || this.#tick(), TICK_AFTER_MS);
  }

  /** Ticks are also how an idle tab learns that its link has died or its game has changed. */
  #tick() {
    const session = this.#session;
    const id = session.game?.id;
    this.#tickLater();
    session.link.send({ do: "tick", game: id, hidden: document.hidden }, (reply) => {
      if (!session.game || session.game.id !== id || !session.settled) return;
      if (reply.type === "ok" && reply.version === session.game.version) this.#set(reply.clock);
      else session.sync(id);
    });
  }
}
