// One of the 104 card elements. It touches the page only when something about it changes.

import { faceOf } from "./faces.js";

export class CardView {
  element = document.createElement("div");
  pile = "";
  layer = 0;

  #face = "";
  #rank = 0;
  #transform = "";
  #turn = 0;
  /** @type {Animation | undefined} */
  #flight;

  /** @param {number} id */
  constructor(id) {
    this.element.className = "card";
    this.element.dataset.id = String(id);
  }

  /** A face-down card has no face in the page either. @param {Place} place @param {boolean} compact */
  show({ card, rank, blocked = false, awaited = false }, compact) {
    this.element.classList.toggle("blocked", blocked);
    this.element.classList.toggle("awaited", awaited);
    if (rank !== this.#rank) this.element.style.setProperty("--shown-rank", `${rank}px`);
    this.#rank = rank;
    const face = card ? `${card} ${compact}` : "";
    if (face === this.#face) return;
    this.#face = face;
    this.element.innerHTML = card ? `<div class="face">${faceOf(card, compact)}</div>` : "";
    if (card) this.element.dataset.card = card;
    else delete this.element.dataset.card;
  }

  /** @param {string} pile */
  enter(pile) {
    this.pile = this.element.dataset.pile = pile;
  }

  /** @param {number} layer */
  raise(layer) {
    this.layer = layer;
    this.element.style.zIndex = String(layer);
  }

  /** @param {Point & {scale?: number}} point @param {number} turn Its turn among cards that set off one by one. */
  moveTo(point, turn = 0) {
    const transform = transformTo(point);
    if (transform === this.#transform) return;
    this.land();
    if (turn !== this.#turn) this.element.style.setProperty("--turn", String((this.#turn = turn)));
    this.element.style.transform = this.#transform = transform;
  }

  /** A flourish that ends where the card lies. Any move cuts it short. @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
  fly(frames, timing) {
    this.land();
    this.#flight = this.element.animate(frames, timing);
  }

  shake() {
    const { element } = this;
    element.classList.add("refused");
    element.addEventListener("animationend", () => element.classList.remove("refused"), {
      once: true,
    });
  }

  land() {
    this.#flight?.cancel();
    this.#flight = undefined;
  }
}

/** @param {Point & {scale?: number}} point */
export const transformTo = ({ x, y, scale = 1 }) => `translate(${x}px, ${y}px) scale(${scale})`;
