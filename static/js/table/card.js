// One of the 104 card elements. It touches the page only when something about it changes.

import { faceOf } from "./faces.js";

export class CardView {
  element = document.createElement("div");
  pile = "";
  layer = 0;

  #face = "";
  #rank = 0;
  #transform = "";

  /** @param {number} id */
  constructor(id) {
    this.element.className = "card";
    this.element.dataset.id = String(id);
  }

  /** A face-down card has no face in the page either. @param {Place} place @param {boolean} compact */
  show({ card, rank }, compact) {
    if (rank !== this.#rank) this.element.style.setProperty("--shown-rank", `${rank}px`);
    this.#rank = rank;
    const face = card ? `${card} ${compact}` : "";
    if (face === this.#face) return;
    this.#face = face;
    this.element.innerHTML = card ? `<div class="face">${faceOf(card, compact)}</div>` : "";
    if (card) this.element.dataset.card = card;
    else delete this.element.dataset.card;
  }

  /** @param {string} pile @param {number} turn Its turn among cards that set off one by one. */
  enter(pile, turn) {
    this.pile = this.element.dataset.pile = pile;
    this.element.style.setProperty("--turn", String(turn));
  }

  /** @param {number} layer */
  raise(layer) {
    this.layer = layer;
    this.element.style.zIndex = String(layer);
  }

  /** @param {number} x @param {number} y */
  moveTo(x, y) {
    const transform = `translate(${x}px, ${y}px)`;
    if (transform !== this.#transform) this.element.style.transform = this.#transform = transform;
  }
}
