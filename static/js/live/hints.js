// Vihje: the server's advice if it comes soon, and otherwise a simple move from the browser.

import { simpleHint } from "../rules/advice.js";
import { awaitsFaces } from "../rules/position.js";
import { Signal } from "../signal.js";
import { strings } from "../strings.js";

/** @import { Session } from "./session.js" */

const PATIENCE_MS = 2500;

export class Hints {
  /** @type {Signal<Hint>} */
  given = new Signal();

  /** @type {{place: string, sent: boolean, timer: number} | null} */
  #wish = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.changed.listen(() => this.#goOn());
    // Nobody knows whether the server counted it, and a daily's hint must not go uncounted.
    session.link.lost.listen(() => this.#manage(true));
  }

  ask() {
    const { game, link } = this.#session;
    if (!game || this.#wish) return;
    this.#wish = { place: placeOf(game), sent: false, timer: setTimeout(() => this.#manage(!this.#wish?.sent), PATIENCE_MS) };
    if (link.online) this.#goOn();
    else this.#manage(true);
  }

  #goOn() {
    const { game, link, settled } = this.#session;
    const wish = this.#wish;
    if (!wish || !game) return;
    if (placeOf(game) !== wish.place) return this.#forget();
    if (wish.sent || !settled) return;
    wish.sent = true;
    link.send({ do: "hint", game: game.id, version: game.version }, (reply) => {
      if (this.#wish !== wish) return;
      if (reply.type !== "hint") return this.#manage(true);
      this.#forget();
      this.given.emit(reply);
    });
  }

  /** Does without the server. @param {boolean} count */
  #manage(count) {
    const session = this.#session;
    const { game } = session;
    if (!this.#wish || !game) return;
    this.#forget();
    if (awaitsFaces(game)) return session.refused.emit({ message: strings.cardWaits });
    if (count) session.ask({ do: "hint" });
    this.given.emit({ move: simpleHint(game), dead_end: false });
  }

  #forget() {
    clearTimeout(this.#wish?.timer);
    this.#wish = null;
  }
}

/** @param {Game} game */
const placeOf = ({ id, ply, status }) => `${id} ${ply} ${status}`;
