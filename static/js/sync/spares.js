// Verified deals that are fetched ahead, so that Uusi peli needs no server.

import { hasShape, parsed } from "../storage.js";

/** @import { Link } from "./link.js" */

// The 1 is the version of the format.
export const SPARES = "spares.1";
const SPARE = { deal: "", suits: 0, difficulty: "", cards: "" };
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
  find(choice, had) {
    const standsIn = choice.difficulty === "random" && !this.#link.online;
    return this.all().find(
      (each) =>
        !had.includes(each.deal) && (standsIn ? each.suits === choice.suits : isSame(each, choice)),
    );
  }

  /** @param {string[]} codes */
  drop(codes) {
    this.#write(this.all().filter(({ deal }) => !codes.includes(deal)));
  }

  /** Drops those that have been retired. @param {() => void} done */
  check(done) {
    this.#fetch([], [], done);
  }

  /** @param {Choice} last The kind last played. @param {string[]} had */
  restock(last, had) {
    this.drop(had);
    const spares = this.all();
    const wanted = KINDS.map((kind) => {
      const held = spares.filter((spare) => isSame(spare, kind)).length;
      return { ...kind, count: (isSame(kind, last) ? OF_THE_LAST_KIND : 1) - held };
    }).filter(({ count }) => count > 0);
    this.#fetch(wanted, had, () => {});
  }

  /** @returns {Spare[]} */
  all() {
    const stored = parsed(this.#store.read(SPARES));
    return hasShape(stored, [SPARE]) ? stored : this.#held;
  }

  /** @param {object[]} wanted @param {string[]} had @param {() => void} done */
  #fetch(wanted, had, done) {
    const held = [...this.all().map(({ deal }) => deal), ...had].slice(0, MOST_NAMED);
    this.#link.send({ do: "spares", wanted, held }, (reply) => {
      if (reply.type === "spares") {
        // Another tab may have fetched the same ones meanwhile.
        const spares = new Map([...this.all(), ...reply.deals].map((spare) => [spare.deal, spare]));
        this.#write([...spares.values()].filter(({ deal }) => !reply.retired?.includes(deal)));
      }
      done();
    });
  }

  /** @param {Spare[]} spares */
  #write(spares) {
    this.#held = spares;
    // An older list would bring back what has been dropped.
    if (!this.#store.write(SPARES, JSON.stringify(spares))) this.#store.remove(SPARES);
  }
}
