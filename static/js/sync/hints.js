// Vihje: the server's advice if it comes soon, and otherwise a simple move from the browser.

import { say } from "../language.js";
import { simpleHint } from "../rules/advice.js";
import { awaitsFaces } from "../rules/position.js";
import { Signal } from "../signal.js";

/** @import { Session } from "./session.js" */

const PATIENCE_MS = 2500;

export class Hints {
  /** One idea, and its place among those for the position. @type {Signal<{idea?: Idea, rank: number, dead_end: boolean}>} */
  given = new Signal();

  /** @type {{place: string, sent: boolean, timer: number} | null} */
  #request = null;
  /** @type {{place: string, ideas: Idea[], shown: number} | null} */
  #last = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.changed.listen(() => this.#goOn());
    // Nobody knows whether the server counted it, and a daily's hint must not go uncounted.
    session.link.lost.listen(() => this.#answerLocally(true));
  }

  ask() {
    const { game, link } = this.#session;
    if (!game || this.#request) return;
    if (this.#session.holdsBack({ do: "hint" }, () => this.ask())) return;
    const last = this.#last;
    // Pressing again shows the next idea, and after the last one the best again.
    if (last?.place === placeOf(game) && last.ideas.length > 1) {
      last.shown = (last.shown + 1) % last.ideas.length;
      return this.given.emit({ idea: last.ideas[last.shown], rank: last.shown, dead_end: false });
    }
    this.#request = {
      place: placeOf(game),
      sent: false,
      timer: setTimeout(() => this.#answerLocally(!this.#request?.sent), PATIENCE_MS),
    };
    // The copy then has the count too, and the server counts a position only once.
    if (link.online && game.date && !awaitsFaces(game)) this.#session.ask({ do: "hint" });
    if (link.online) this.#goOn();
    else this.#answerLocally(true);
  }

  #goOn() {
    const { game, link, settled } = this.#session;
    const request = this.#request;
    if (game && this.#last?.place !== placeOf(game)) this.#last = null;
    if (!request || !game) return;
    if (placeOf(game) !== request.place) return this.#forget();
    if (request.sent || !settled) return;
    request.sent = true;
    link.send({ do: "hint", game: game.id, version: game.version }, (reply) => {
      if (this.#request !== request) return;
      if (reply.type !== "hint") return this.#answerLocally(true);
      this.#forget();
      this.#last = { place: request.place, ideas: reply.ideas, shown: 0 };
      this.given.emit({ idea: reply.ideas[0], rank: 0, dead_end: reply.dead_end });
    });
  }

  /** Does without the server. @param {boolean} count */
  #answerLocally(count) {
    const session = this.#session;
    const { game } = session;
    if (!this.#request || !game) return;
    this.#forget();
    if (awaitsFaces(game)) return session.refused.emit({ message: say("cardWaits") });
    if (count) session.ask({ do: "hint" });
    const move = simpleHint(game);
    this.given.emit({ idea: move ? { move } : undefined, rank: 0, dead_end: false });
  }

  #forget() {
    clearTimeout(this.#request?.timer);
    this.#request = null;
  }
}

/** @param {Game} game */
const placeOf = ({ id, ply, status, ids }) => [id, ply, status, ids.join(";")].join(" ");
