// Plays a route as ordinary moves, one at a time, until it ends or anything else changes the game.

import { Signal } from "../signal.js";

/** @import { Session } from "./session.js" */

export class Autoplay {
  /** It has started or stopped. @type {Signal} */
  switched = new Signal();

  /** @type {string[]} */
  #route = [];
  #expected = "";
  #pace = 0;
  #timer = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.refused.listen(() => this.stop());
    session.changed.listen((game) => {
      if (!this.running) return;
      if (`${game.id} ${game.ply} ${game.status}` !== this.#expected) this.stop();
      else this.#timer ||= setTimeout(() => this.#step(), this.#pace);
    });
  }

  get running() {
    return this.#route.length > 0;
  }

  /** @param {string} route @param {number} pace Milliseconds between two moves. */
  start(route, pace) {
    this.stop();
    this.#route = route.split(" ");
    this.#pace = pace;
    this.#step();
    this.switched.emit();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.running) return;
    this.#route = [];
    this.switched.emit();
  }

  #step() {
    const { game } = this.#session;
    const move = this.#route.shift();
    this.#timer = 0;
    if (!game || !move) return;
    this.#expected = `${game.id} ${game.ply + 1} playing`;
    this.#session.ask({ do: "move", move });
  }
}
