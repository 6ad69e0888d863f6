// Begins the next game: from a spare deal, or else by asking the server.

import { say } from "../language.js";
import { choiceLabel } from "../phrases.js";
import { purposeOf } from "../rules/kinds.js";
import { begun, played } from "./copy.js";
import { Spares } from "./spares.js";

/** @import { Session } from "./session.js" */

// A link that is slower than this counts as none, and the spare is dealt unchecked.
const CHECK_MS = 1500;

export class Dealer {
  /** What to ask for once the open game has reached the server. @type {object | null} */
  #request = null;
  #asking = false;
  /** The choice whose spare the server is being asked about. @type {{choice: Choice, timer: number} | null} */
  #checking = null;
  #stockedFor = "";
  #session;
  #spares;

  /** @param {Session} session @param {Store} store */
  constructor(session, store) {
    this.#session = session;
    this.#spares = new Spares(session.link, store);
    session.changed.listen(() => this.#goOn());
    session.link.greeted.listen(() => this.#goOn());
    session.link.lost.listen(() => {
      this.#stockedFor = "";
      if (this.#request || this.#asking) session.refused.emit({ message: say("newGameLost") });
      [this.#request, this.#asking] = [null, false];
      this.#dealChecked();
      if (!session.game) this.#dealForPage();
    });
  }

  /** @param {Choice} choice */
  deal(choice) {
    if (this.#request || this.#asking || this.#checking) return;
    if (!this.#session.link.online || !this.#spares.find(choice, this.#had()))
      return this.#deal(choice);
    // A moderator may have retired the spare since it was fetched.
    const checking = { choice, timer: setTimeout(() => this.#dealChecked(), CHECK_MS) };
    this.#checking = checking;
    this.#spares.check(() => this.#checking === checking && this.#dealChecked());
  }

  /** The deal of a game that has been won, once more. @param {Game} game */
  dealAgain(game) {
    // The browser begins only casual games, which offline may stand in for a past contest.
    const { front_page, contest } = purposeOf(game);
    if (front_page || (contest && !game.sealed && !this.#session.link.online))
      this.#begin(game, game.assisted);
    else this.#ask({ do: "restart", game: game.id }, say("needsLink"));
  }

  #dealChecked() {
    if (!this.#checking) return;
    const { choice, timer } = this.#checking;
    clearTimeout(timer);
    this.#checking = null;
    this.#deal(choice);
  }

  /** @param {Choice} choice */
  #deal(choice) {
    const spare = this.#spares.find(choice, this.#had());
    if (spare) this.#begin(spare, false);
    else this.#ask({ do: "new", ...choice }, say("noSpares", { choice: choiceLabel(choice) }));
  }

  /** The browser has no game that the page is about, and the server cannot deal one. */
  #dealForPage() {
    const session = this.#session;
    const query = new URLSearchParams(session.query);
    const [suits, code] = [Number(query.get("suits")), query.get("deal")?.toUpperCase()];
    const copy = session.copies.all().find(({ game }) => game.deal === code);
    const held = copy?.game ?? this.#spares.all().find(({ deal }) => deal === code);
    if (suits) this.#deal({ suits, difficulty: "random" });
    else if (copy?.game.sealed) session.show(copy);
    else if (held) this.#begin(held, copy?.game.assisted ?? false);
  }

  /** @param {Spare} spare @param {boolean} assisted */
  #begin(spare, assisted) {
    const session = this.#session;
    const { copies, copy: old } = session;
    const owner = session.owner || (old ?? copies.all()[0])?.owner;
    if (owner === undefined) return;
    const now = Date.now();
    const first = begun(spare, owner, now, assisted);
    this.#spares.drop([spare.deal]);
    // Without an old game nobody asked for this one, and it must not take the front page unplayed.
    const copy = old ? copies.putFirst(first) : copies.put({ ...first, playedAt: 0 });
    const givenUp = old && played(old, "give_up", now);
    if (givenUp) copies.put({ ...givenUp, next: copy.game.id });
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
      link.send({ ...this.#request, version: game.version, give_up: game.id }, (reply) => {
        this.#asking = false;
        if (reply.type === "state") session.take(reply);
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
