// The games that the browser keeps. All its tabs read and write the same ones, and so stay in step.

import { parsed } from "../storage.js";
import { isAhead, isUnsent } from "./copy.js";

// The 1 is the version of the format.
const PREFIX = "game.1.";
const MOST_STORED = 12;

export class Copies {
  /** This tab's latest of each, which serves alone where storage fails. @type {Map<string, {copy: Copy, text: string}>} */
  #held = new Map();
  /** @type {Store | null} */
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {string} name Of something in storage. */
  static idOf(name) {
    return name.startsWith(PREFIX) ? name.slice(PREFIX.length) : null;
  }

  /** @param {string} id @returns {Copy | null} */
  get(id) {
    const held = this.#held.get(id);
    const text = this.#store?.read(PREFIX + id) ?? null;
    /** @type {Copy | null} */
    const stored = text === held?.text ? null : parsed(text);
    if (!text || !stored?.outbox) return held?.copy ?? null;
    // Two tabs wrote in the same instant, and the storage kept the lesser.
    if (held && isAhead(held.copy, stored))
      return this.put({ ...held.copy, revision: Math.max(held.copy.revision, stored.revision) });
    this.#held.set(id, { copy: stored, text });
    return stored;
  }

  /** The one last played comes first. */
  all() {
    const ids = new Set([...this.#held.keys(), ...(this.#store?.names() ?? []).map(Copies.idOf)]);
    return [...ids]
      .flatMap((id) => (id && this.get(id)) || [])
      .sort((a, b) => b.playedAt - a.playedAt);
  }

  /** @param {Copy} changed */
  put(changed) {
    const copy = { ...changed, revision: changed.revision + 1 };
    const text = JSON.stringify(copy);
    this.#held.set(copy.game.id, { copy, text });
    this.#store?.write(PREFIX + copy.game.id, text);
    return copy;
  }

  /** @param {string} id */
  remove(id) {
    this.#held.delete(id);
    this.#store?.remove(PREFIX + id);
  }

  /** Drops what the server has and is least likely to be opened here. @param {string} owner @param {string} openId */
  prune(owner, openId) {
    const sent = this.all().filter((copy) => !isUnsent(copy) && copy.game.id !== openId);
    const useful = sent
      .filter((copy) => copy.owner === owner && copy.game.status !== "given_up")
      .slice(0, MOST_STORED);
    for (const copy of sent) if (!useful.includes(copy)) this.remove(copy.game.id);
  }

  /** A guest is a new player on every page, so their games last as long as the page. @param {string} openId */
  keepInMemory(openId) {
    if (!this.#store) return;
    this.#store = null;
    for (const id of this.#held.keys()) if (id !== openId) this.#held.delete(id);
  }
}
