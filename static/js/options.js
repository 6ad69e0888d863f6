// The player's options, remembered in the browser and, in case that forgets, on the server.

import { Signal } from "./signal.js";
import { parsed, storage } from "./storage.js";

/** @import { Link } from "./sync/link.js" */

// A change in what a stored value means gets a new name. A new option does not need one.
const NAME = "options.1";
// The options as the server was last given them.
const SENT = "options-sent.1";

/** The values of each option, the default first. */
const CHOICES = {
  cardSize: ["normal", "small", "large"],
  textSize: ["normal", "large", "largest"],
  theme: ["green", "light", "dark", "contrast"],
  speed: ["normal", "slow", "fast", "off"],
  back: ["web", "lattice", "wave"],
  askToDeal: [false, true],
  sameRank: [false, true],
  vibration: [false, true],
  fourColours: [false, true],
  dimBlocked: [true, false],
  leftHanded: [false, true],
  stockBelow: [false, true],
  hideClock: [false, true],
  oneTap: [true, false],
  mixedMoves: [false, true],
  sound: [false, true],
};

/**
 * Keeps what is valid and fills in the rest.
 * @param {Record<string, unknown>} given
 */
export function validOptions(given) {
  const entries = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => value === given[name]) ?? values[0],
  ]);
  return /** @type {Options} */ (Object.fromEntries(entries));
}

/** For a page that only reads them. */
export const loadOptions = () => validOptions(parsed(storage.read(NAME)) ?? {});

export class KeptOptions {
  /** @type {Signal<Options>} */
  changed = new Signal();
  #store;
  #link;
  /** What was chosen on this page, for a browser without storage. @type {string | null} */
  #held = null;

  /** @param {Store} store @param {Link} link */
  constructor(store, link) {
    this.#store = store;
    this.#link = link;
    store.watch((name) => name === NAME && this.changed.emit(this.chosen));
    link.greeted.listen(() => this.#sync());
  }

  get chosen() {
    return validOptions(parsed(this.#text) ?? {});
  }

  /** The rest stay as any tab last left them. @param {Record<string, unknown>} changes */
  choose(changes) {
    this.#held = JSON.stringify(validOptions({ ...this.chosen, ...changes }));
    this.#store.write(NAME, this.#held);
    this.changed.emit(this.chosen);
    this.#sync();
  }

  get #text() {
    return this.#store.read(NAME) ?? this.#held;
  }

  /** A tablet and a desktop want different cards, so the server's copy only fills a gap. */
  #sync() {
    const text = this.#text;
    if (text && text === this.#store.read(SENT)) return;
    this.#link.send({ do: "options", options: text && this.chosen }, (reply) => {
      if (reply.type !== "options" || !reply.options) return;
      if (text) this.#store.write(SENT, text);
      else if (!this.#text) this.choose(reply.options);
    });
  }
}
