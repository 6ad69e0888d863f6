// The lobby: who starts, and the countdown.

import { say } from "../language.js";
import { part, write } from "../page/parts.js";
import { bindSharing } from "../sharing/share.js";

/** @import { Link } from "../sync/link.js" */

const RETRY_MS = 1500;

export class Lobby {
  #element;
  #timer = 0;
  #retrying = 0;
  #waitsForDeal = false;
  /** Why the start was refused. It stays until the next try. */
  #refusal = "";

  /** @param {HTMLElement} element @param {Link} link */
  constructor(element, link) {
    this.#element = element;
    bindSharing(element);
    part(element, "start").addEventListener("click", () => this.#start(link));
    // A reply that is lost with the link would end the wait.
    link.greeted.listen(() => this.#waitsForDeal && this.#retry(link));
  }

  /** @param {Link} link */
  #start(link) {
    link.send({ do: "start", race: this.#element.dataset.race }, (reply) => {
      const error = reply.type === "error" ? reply : null;
      this.#waitsForDeal = error?.reason === "bank_empty";
      this.#refusal = this.#waitsForDeal ? say("race.preparing") : (error?.message ?? "");
      if (this.#refusal) this.say(this.#refusal);
      if (!this.#waitsForDeal) return;
      part(this.#element, "start").hidden = true;
      this.#retry(link);
    });
  }

  /** @param {Link} link */
  #retry(link) {
    clearTimeout(this.#retrying);
    this.#retrying = setTimeout(() => this.#start(link), RETRY_MS);
  }

  /** @param {string} sentence */
  say(sentence) {
    write(this.#element, "lobby-says", sentence);
  }

  /** @param {RaceReply} race @param {Racer | undefined} own */
  show({ status, racers, starts_in_ms }, own) {
    const waiting = status === "lobby";
    const enough = racers.filter(({ connected }) => connected).length > 1;
    this.#element.dataset.phase = status;
    part(this.#element, "start").hidden = !(waiting && enough && own?.host) || this.#waitsForDeal;
    part(this.#element, "invite").hidden = !waiting;
    if (starts_in_ms !== null) this.#countDown(performance.now() + starts_in_ms);
    else if (waiting)
      this.say(
        !enough
          ? say("race.alone")
          : own?.host
            ? this.#refusal || say("race.host")
            : say("race.guest"),
      );
  }

  /** @param {number} end */
  #countDown(end) {
    const left = end - performance.now();
    this.say(
      left > 0 ? say("race.countdown", { seconds: Math.ceil(left / 1000) }) : say("race.dealing"),
    );
    clearTimeout(this.#timer);
    if (left > 0) this.#timer = setTimeout(() => this.#countDown(end), left % 1000);
  }
}
