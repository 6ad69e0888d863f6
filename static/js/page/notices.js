// What the table tells the player: one passing sentence, and notices that stay while they are true.

import { part } from "./parts.js";

const SENTENCE_MS = 9000;

export class Notices {
  #root;
  #sentence;
  #timer = 0;
  /** @type {Set<HTMLElement>} */
  #dismissed = new Set();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#sentence = part(root, "sentence");
    for (const button of root.querySelectorAll("[data-dismiss]")) {
      const notice = /** @type {HTMLElement} */ (button.closest(".notice"));
      button.addEventListener("click", () => {
        this.#dismissed.add(notice);
        notice.hidden = true;
      });
    }
  }

  /** @param {string} sentence */
  say(sentence) {
    clearTimeout(this.#timer);
    this.#sentence.textContent = sentence;
    if (sentence) this.#timer = setTimeout(() => this.say(""), SENTENCE_MS);
  }

  /** A notice that the player has closed stays away until it has been false. @param {string} name @param {boolean} holds */
  set(name, holds) {
    const notice = part(this.#root, name);
    if (!holds) this.#dismissed.delete(notice);
    notice.hidden = !holds || this.#dismissed.has(notice);
  }
}
