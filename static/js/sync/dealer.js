// Begins the next game: from a spare deal at once, or else by asking the server.

import { say } from "../language.js";
import { begun, played } from "./copy.js";
import { Spares } from "./spares.js";
import { choiceLabel } from "../phrases.js";

/** @import { Session } from "./session.js" */

export class Dealer {
  /** What to ask for once the open game has reached the server. @type {object | null} */
  #request = null;
  #asking = false;
  #stockedFor = "";
  #session;
  #spares;

  /** @param {Session} session @param {Store} store */
  constructor(session, store) {
    this.#session = session;
    this.#spares = new Spares(session.link, store);
    session.changed.listen(() => this.#goOn());
    session.link.greeted.listen(() => {
      this.#stockedFor = "";
      this.#goOn();
    });
    session.link.lost.listen(() => {
      if (this.#request || this.#asking) session.refused.emit({ message: say("newGameLost") });
      [this.#request, this.#asking] = [null, false];
      // The browser has no game with the page's suits, and the server cannot deal one.
      if (!session.game && session.suits) this.deal({ suits: session.suits, difficulty: "random" });
    });
  }

  /** @param {Choice} choice */
  deal(choice) {
    if (this.#request || this.#asking) return;
    const spare = this.#spares.take(choice, this.#had());
    if (spare) this.#begin(spare, false);
    else this.#ask({ do: "new", ...choice }, say("noSpares", { choice: choiceLabel(choice) }));
  }

  /** The deal of a game that has been won, once more. @param {Game} game */
  dealAgain(game) {
    if (!game.sealed && (game.kind === "casual" || !this.#session.link.online))
      this.#begin(game, game.assisted);
    else this.#ask({ do: "restart", game: game.id }, say("needsLink"));
  }

  /** @param {Spare} spare @param {boolean} assisted */
  #begin(spare, assisted) {
    const session = this.#session;
    const old = session.copy;
    const owner = session.owner || (old ?? session.copies.all()[0])?.owner;
    if (owner === undefined) return;
    const now = Date.now();
    // Without an old game nobody asked for this one, and it must not take the front page unplayed.
    const copy = session.copies.put({
      ...begun(spare, owner, now, assisted),
      playedAt: old ? now : 0,
    });
    const givenUp = old && played(old, "give_up", now);
    if (givenUp) session.copies.put({ ...givenUp, next: copy.game.id });
    session.show(copy);
    session.outbox.send();
  }

  /** @param {object} request @param {string} message What to say if there is no link. */
  #ask(request, message) {
    if (!this.#session.link.online) return this.#session.refused.emit({ message });
    this.#request = request;
    this.#goOn();
  }

  #goOn() {
    const session = this.#session;
    const { game, link } = session;
    if (!game || !session.settled || !link.online) return;
    if (this.#request) {
      // `new` gives up the game that the socket last touched, which may be another copy's.
      link.send({ do: "sync", game: game.id }, () => {});
      link.send({ ...this.#request, version: game.version }, (reply) => {
        this.#asking = false;
        if (reply.type === "state") session.sync(reply.game.id);
        else if (reply.type === "error") session.refused.emit(reply);
      });
      [this.#request, this.#asking] = [null, true];
    } else if (game.id !== this.#stockedFor && !game.race) {
      this.#stockedFor = game.id;
      this.#spares.restock(game, this.#had());
    }
  }

  #had() {
    return this.#session.copies.all().map(({ game }) => game.deal);
  }
}
