// The games that the browser keeps. All its tabs read and write the same ones, and so stay in step.

import { purposeOf } from "../rules/kinds.js";
import { hasShape, parsed } from "../storage.js";
import { isAhead, isUnsent, upgraded } from "./copy.js";
import { SPARES } from "./spares.js";

// The 1 is the version of the format.
const PREFIX = "game.1.";
const MOST_STORED = 12;

const GAME = {
  ...{ id: "", deal: "", kind: "", status: "", cards: "", moves: [""], clock: { ms: 0 } },
  ...{ version: 0, ply: 0, plies: 0, stock: 0, columns: [{ hidden: 0, cards: [] }] },
  ...{ ids: [[0]], completed: [""], completed_ids: [[0]] },
};
const COPY = {
  ...{ owner: "", batch: "", offset: 0, base: GAME, outbox: [""], game: GAME },
  ...{ playedAt: 0, revision: 0 },
};

/** @param {Copy} copy */
const recency = ({ playedAt, order = 0 }) => Math.max(playedAt, order);

export class Copies {
  /**
   * This tab's latest of each, which serves alone where storage fails, and what storage then held.
   * @type {Map<string, {copy: Copy, text: string | null, stored: boolean}>}
   */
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

  get anyUnsent() {
    return this.all().some(isUnsent);
  }

  /** There are moves that neither the server nor the storage has, which a reload would lose. */
  get atRisk() {
    return [...this.#held.values()].some(({ copy, stored }) => !stored && isUnsent(copy));
  }

  /** @param {string} id @returns {Copy | null} */
  get(id) {
    const held = this.#held.get(id);
    const text = this.#store?.read(PREFIX + id) ?? null;
    /** @type {Copy} */
    const stored = text === held?.text ? null : parsed(text);
    if (!hasShape(stored, COPY) || stored.game.id !== id || !purposeOf(stored.game))
      return held?.copy ?? null;
    // Two tabs wrote in the same instant, and the storage kept the lesser.
    if (held && isAhead(held.copy, stored))
      return this.put({ ...held.copy, revision: Math.max(held.copy.revision, stored.revision) });
    const copy = { ...stored, base: upgraded(stored.base), game: upgraded(stored.game) };
    this.#held.set(id, { copy, text, stored: true });
    return copy;
  }

  /** The one last played comes first. */
  all() {
    const ids = new Set([...this.#held.keys(), ...(this.#store?.names() ?? []).map(Copies.idOf)]);
    return [...ids]
      .flatMap((id) => (id && this.get(id)) || [])
      .sort((a, b) => recency(b) - recency(a));
  }

  /** @param {Copy} changed */
  put(changed) {
    const copy = { ...changed, revision: changed.revision + 1 };
    const [name, text] = [PREFIX + copy.game.id, JSON.stringify(copy)];
    this.#held.set(copy.game.id, { copy, text, stored: true });
    if (!this.#store?.write(name, text)) {
      const failed = { copy, text: this.#store?.read(name) ?? null, stored: false };
      this.#held.set(copy.game.id, failed);
      if (isUnsent(copy) && this.#squeezeIn(name, text))
        Object.assign(failed, { text, stored: true });
    }
    return copy;
  }

  /** As the game last played, whatever the device's clock says. @param {Copy} copy */
  putFirst(copy) {
    const [latest] = this.all();
    return this.put({ ...copy, order: latest ? recency(latest) + 1 : 0 });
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

  /** Makes room by removing what the server can give again, the oldest game first. @param {string} name @param {string} text */
  #squeezeIn(name, text) {
    const sent = this.all().filter((copy) => !isUnsent(copy));
    return [...sent.map(({ game }) => PREFIX + game.id).reverse(), SPARES].some((other) => {
      this.#store?.remove(other);
      return this.#store?.write(name, text);
    });
  }
}
