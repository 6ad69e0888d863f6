// Verified deals that are fetched ahead, so that Uusi peli needs no server.

import { parsed } from "../storage.js";

/** @import { Link } from "./link.js" */

// The 1 is the version of the format.
const NAME = "spares.1";
const OF_THE_LAST_KIND = 5;
const KINDS = [1, 2, 4].flatMap((suits) =>
  ["easy", "medium", "hard"].map((difficulty) => ({ suits, difficulty })),
);
const MOST_NAMED = 100;

/** @param {Choice} choice @param {Choice} other */
const isSame = (choice, other) =>
  choice.suits === other.suits && choice.difficulty === other.difficulty;

export class Spares {
  /** For a browser without storage. @type {Spare[]} */
  #held = [];
  #link;
  #store;

  /** @param {Link} link @param {Store} store */
  constructor(link, store) {
    this.#link = link;
    this.#store = store;
  }

  /**
   * A shuffle is the server's to make. Without it, any deal of those suits stands in for one.
   * @param {Choice} choice @param {string[]} had The deals that have been played here.
   */
  take(choice, had) {
    const standsIn = choice.difficulty === "random" && !this.#link.online;
    const spares = this.#read().filter(({ deal }) => !had.includes(deal));
    const spare = spares.find((each) =>
      standsIn ? each.suits === choice.suits : isSame(each, choice),
    );
    this.#write(spares.filter((each) => each !== spare));
    return spare;
  }

  /** @param {Choice} last The kind last played. @param {string[]} had */
  restock(last, had) {
    const spares = this.#read().filter(({ deal }) => !had.includes(deal));
    const wanted = KINDS.map((kind) => {
      const held = spares.filter((spare) => isSame(spare, kind)).length;
      return { ...kind, count: (isSame(kind, last) ? OF_THE_LAST_KIND : 1) - held };
    }).filter(({ count }) => count > 0);
    if (wanted.length === 0) return;
    const held = [...spares.map(({ deal }) => deal), ...had].slice(0, MOST_NAMED);
    this.#link.send({ do: "spares", wanted, held }, (reply) => {
      if (reply.type !== "spares") return;
      // Another tab may have fetched the same ones meanwhile.
      this.#write([
        ...new Map([...this.#read(), ...reply.deals].map((spare) => [spare.deal, spare])).values(),
      ]);
    });
  }

  /** @returns {Spare[]} */
  #read() {
    return parsed(this.#store.read(NAME)) ?? this.#held;
  }

  /** @param {Spare[]} spares */
  #write(spares) {
    this.#held = spares;
    this.#store.write(NAME, JSON.stringify(spares));
  }
}
