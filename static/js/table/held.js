// A group that is being dragged. Copies of its cards travel in one layer, so that a frame moves
// one element however many cards there are.

import { transformTo } from "./card.js";

/** @import { CardView } from "./card.js" */

export class HeldCards {
  #layer = document.createElement("div");
  #offset = { x: 0, y: 0 };
  #cards;

  /** @param {HTMLElement} surface @param {[CardView, Point][]} cards Each with where it lies. */
  constructor(surface, cards) {
    this.#cards = cards;
    this.#layer.className = "held";
    for (const [{ element }] of cards) {
      const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
      delete copy.dataset.pile;
      this.#layer.append(copy);
      element.classList.add("lifted");
    }
    surface.append(this.#layer);
    // While a layer has an animation, even an idle one, Chromium moves it without sorting the whole
    // page into layers again. That was most of a frame's work. Safari 15 cannot add, and would pin the cards.
    if ("composite" in KeyframeEffect.prototype) {
      this.#layer.animate(
        { transform: ["none", "translateX(0)"] },
        { duration: 1e9, composite: "add" },
      );
    }
  }

  /** @param {Point} offset */
  moveBy(offset) {
    this.#offset = offset;
    this.#layer.style.transform = transformTo(offset);
  }

  /** The real cards take the copies' place, and slide on from there. @param {() => number} nextLayer */
  putDown(nextLayer) {
    for (const [view, { x, y }] of this.#cards) {
      view.raise(nextLayer());
      view.moveTo({ x: x + this.#offset.x, y: y + this.#offset.y });
    }
    // Reading a size applies that while their transitions are still off.
    this.#layer.getBoundingClientRect();
    this.#layer.remove();
    for (const [{ element }] of this.#cards) element.classList.remove("lifted");
  }
}
