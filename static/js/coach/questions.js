// Questions to the coach. One is out at a time, and an answer about a table that has since
// changed is dropped.

/** @import { Session } from "../sync/session.js" */

// A search may wait in a queue before it runs.
const PATIENCE_MS = 20000;

export class Questions {
  /** @type {{name: string, answer: (reply: Reply | null) => void} | null} */
  #next = null;
  /** @type {((reply: Reply | null) => void) | null} */
  #out = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.changed.listen(() => this.#send());
    session.link.lost.listen(() => this.#finish(null));
  }

  /**
   * Asks as soon as the moves in flight have landed, in place of any question still waiting.
   * @param {"coach" | "retrace"} name @param {(reply: Reply | null) => void} answer Null if dropped.
   */
  ask(name, answer) {
    this.#next = { name, answer };
    this.#send();
  }

  forget() {
    this.#next = null;
    if (this.#out) this.#out = () => {};
  }

  #send() {
    const { game, settled, link } = this.#session;
    if (!this.#next || this.#out || !game || !settled || !link.online) return;
    const { name, answer } = this.#next;
    this.#next = null;
    this.#out = answer;
    const command = { do: name, game: game.id, version: game.version };
    link.send(
      command,
      (reply) => this.#finish(this.#session.isAt(game) ? reply : null),
      PATIENCE_MS,
    );
  }

  /** @param {Reply | null} reply */
  #finish(reply) {
    const answer = this.#out;
    this.#out = null;
    if (!this.#next) answer?.(reply);
    this.#send();
  }
}
