// The outlines that cards lie on, and their labels.

import { say } from "../language.js";
import { COLUMNS, RUNS } from "../rules/cards.js";
import { transformTo } from "./card.js";

export class Places {
  #stock;
  #runs;
  #columns;
  #numbers;
  #label;
  #dealsLeft;
  #runCount;

  /** @param {HTMLElement} surface @param {string} stockName Empty where the stock cannot be pressed. */
  constructor(surface, stockName) {
    /** @param {string} tag @param {string} className */
    const add = (tag, className, textContent = "", parent = surface) =>
      parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
    this.#stock = add("div", "slot slot-stock");
    this.#runs = add("div", "slot slot-run");
    this.#columns = Array.from({ length: COLUMNS }, () => add("div", "slot slot-column"));
    this.#numbers = this.#columns.map((_, column) => add("b", "column-number", String(column + 1)));
    this.#runCount = add("b", "run-count");
    this.#label = add("div", "pile-label");
    add("b", "", stockName, this.#label);
    this.#dealsLeft = add("span", "", "", this.#label);
  }

  /** @param {Layout} layout */
  fit({ stock, label, runs: [run], columns }) {
    this.#stock.style.transform = transformTo({ x: stock.x, y: stock.y });
    this.#runs.style.transform = transformTo(run);
    columns.forEach(
      (column, at) =>
        (this.#columns[at].style.transform = this.#numbers[at].style.transform =
          transformTo(column)),
    );
    const { style } = this.#label;
    Object.assign(style, {
      transform: transformTo(label),
      width: `${label.width}px`,
      height: `${label.height}px`,
    });
    style.setProperty("--label", `${label.size}px`);
    style.setProperty("--label-side", label.side);
  }

  /** @param {Snapshot | null} snapshot Null while the table is bare. @param {Layout} layout */
  count(snapshot, { card, runs }) {
    this.#label.hidden = this.#runCount.hidden = !snapshot;
    if (!snapshot) return;
    const { stock, completed } = snapshot;
    this.#stock.dataset.deals = String(stock / COLUMNS);
    this.#label.classList.toggle("spent", stock === 0);
    this.#dealsLeft.textContent = say(stock ? "dealsLeft" : "noDealsLeft", {
      count: stock / COLUMNS,
    });
    this.#runCount.textContent = `${completed.length}/${RUNS}`;
    const last = runs[Math.max(0, completed.length - 1)];
    this.#runCount.style.transform = transformTo({
      x: last.x + (card.width * last.scale) / 2,
      y: last.y + card.height * last.scale,
    });
  }

  /** @param {Marks} marks @param {Layout} layout */
  mark({ group, targets = [], numbered = false }, { columns }) {
    columns.forEach(({ places }, column) => {
      this.#columns[column].classList.toggle(
        "target",
        targets.includes(column) && places.length === 0,
      );
      this.#numbers[column].hidden = !numbered;
      this.#numbers[column].classList.toggle(
        "named",
        column === group?.from || targets.includes(column),
      );
    });
  }
}
