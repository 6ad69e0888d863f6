// The table for a keyboard or a screen reader: buttons over the stock and the columns, which say
// what lies there. What they do is bound when a key or a button is first used.

import { say } from "../language.js";
import { extras } from "../page/on-demand.js";
import { part } from "../page/parts.js";
import { keyOf } from "../page/shortcuts.js";
import { cardName } from "../phrases.js";
import { COLUMNS } from "../rules/cards.js";

/** @import { TableUi } from "./controls.js" */

const KEYS = /^(Arrow.*|Home|End|Escape|[\dnv])$/i;

/** @param {TableUi} ui */
export function bindBoard(ui) {
  const { root, table, session } = ui;
  const board = part(root, "board");
  const [stock, ...columns] = board.querySelectorAll("button");
  // In the table's frame it scrolls with a long column.
  table.surface.after(board);

  /** @param {HTMLElement} button @param {Point & Size} box @param {string} label */
  function cover(button, { x, y, width, height }, label) {
    Object.assign(button.style, {
      translate: `${x}px ${y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
  }

  table.laidOut.listen((layout) => {
    const { width, height } = layout.card;
    cover(stock, layout.stock, stockName(table.snapshot));
    layout.columns.forEach(({ x, y, places }, column) => {
      const box = { x, y, width, height: (places.at(-1)?.y ?? y) - y + height };
      cover(columns[column], box, columnName(table.snapshot, column));
    });
  });

  /** @type {Promise<(key: string) => void> | undefined} */
  let controls;
  function load() {
    const { game } = session;
    return (controls ??= extras().then(({ bindControls }) => bindControls(ui, game)));
  }

  addEventListener("keydown", load, true);
  root.addEventListener("focusin", load);
  root.addEventListener(
    "click",
    ({ target }) => /** @type {Element} */ (target).closest("button") && load(),
    true,
  );

  // Keys wait their turn for the code, so none is lost on a slow link.
  board.addEventListener("keydown", async (event) => {
    const { repeat } = event;
    const key = event.key.length === 1 ? keyOf(event) : event.key;
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (repeat && key !== "Tab" && !key.startsWith("Arrow")) event.preventDefault();
    else if (KEYS.test(key)) {
      event.preventDefault();
      (await load())(key);
    }
  });
  // Enter, Space and a screen reader's own gesture all arrive as a click.
  board.addEventListener("click", async ({ target }) => {
    const { key = "" } = /** @type {HTMLElement} */ (target).dataset;
    (await load())(key);
  });
}

/** @param {Snapshot} table */
const stockName = ({ stock }) => say(stock ? "stock" : "noStock", { count: stock / COLUMNS });

/** From the free end, so that a listener can stop early. @param {Snapshot} table @param {number} index */
function columnName({ columns }, index) {
  const { hidden, cards } = columns[index];
  const [card, ...rest] = cards.map(cardName).reverse();
  if (hidden) rest.push(say("hiddenCards", { count: hidden }));
  const column = index + 1;
  if (!card) return say("emptyColumn", { column });
  return rest.length
    ? say("coveredColumn", { column, card, cards: rest.join(", ") })
    : say("column", { column, cards: card });
}
