// The race in the table's top row: one's place, the nearest rival, and everyone on one track.

import { say } from "../language.js";
import { part, write } from "../page/parts.js";

const HIDDEN_AT_FIRST = 44;

export class Field {
  #root;
  #tell;
  /** Kept by racer, so that a marker slides. @type {Map<number, HTMLElement>} */
  #markers = new Map();
  /** @type {Set<number> | undefined} */
  #finished;

  /** @param {HTMLElement} root @param {(sentence: string) => void} tell */
  constructor(root, tell) {
    this.#root = root;
    this.#tell = tell;
  }

  /** @param {Racer[]} racers The leader first. @param {Racer} own */
  show(racers, own) {
    const others = racers.filter((racer) => racer !== own);
    if (!own.place || others.length === 0) return;
    write(this.#root, "place", say("race.place", { place: own.place, among: racers.length }));
    write(this.#root, "rival", rivalry(others[0], own));
    for (const racer of racers) this.#mark(racer, racer === own);

    const finished = others.filter((racer) => racer.finished);
    const latest = finished.filter(({ id }) => this.#finished?.has(id) === false).pop();
    if (latest) this.#tell(say("race.finished", { name: latest.name }));
    this.#finished = new Set(finished.map(({ id }) => id));
  }

  /** Turning the cards is one half of the way, and the runs are the other. @param {Racer} racer @param {boolean} own */
  #mark({ id, progress, connected, finished }, own) {
    const marker =
      this.#markers.get(id) ?? part(this.#root, "track").appendChild(document.createElement("i"));
    this.#markers.set(id, marker);
    const { runs = 0, hidden = HIDDEN_AT_FIRST, status } = progress ?? {};
    marker.style.left = `${50 * (runs / 8 + 1 - hidden / HIDDEN_AT_FIRST)}%`;
    marker.classList.toggle("own", own);
    marker.classList.toggle("away", !finished && (!connected || status === "given_up"));
  }
}

/** @param {Racer} best The best of the others. @param {Racer} own */
function rivalry(best, own) {
  if (best.place === own.place) return say("race.level");
  if (best.place !== 1) return say("race.second", { name: best.name });
  return say(best.finished ? "race.winner" : "race.leader", { name: best.name });
}
