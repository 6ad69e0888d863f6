// What is said to a screen reader alone.

import { changesBetween } from "../rules/changes.js";
import { headOf } from "../rules/groups.js";
import { SUITS, cardName, strings } from "../strings.js";

/** @param {(string | number)[]} items @param {string} last The word before the last one. */
const list = (items, last = "ja") =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : items.join("");

/** @param {string} text */
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** @param {Snapshot} table @param {Group} group */
function groupName(table, group) {
  const head = cardName(headOf(table, group) ?? "");
  if (group.count === 1) return head;
  return group.count === 2 ? `${head} ja yksi muu kortti` : `${head} ja ${group.count - 1} muuta korttia`;
}

/** @param {Snapshot} before @param {Snapshot} after @param {number} moves How many it took. */
function forward(before, after, moves = 1) {
  const { move, dealt, runs, turned, emptied } = changesBetween(before, after);
  const clauses = [];
  if (move) {
    const verb = move.count === 1 ? "siirtyi" : "siirtyivät";
    const cost = moves > 1 ? ` ${moves} siirrolla` : "";
    clauses.push(`${groupName(before, move)} ${verb}${cost} riviltä ${move.from + 1} riville ${move.to + 1}`);
  }
  if (dealt.length > 0) clauses.push(`pakasta tulivat ${list(dealt.map(cardName))}`);
  return list([
    ...clauses,
    ...runs.map((suit) => `${SUITS[suit]}sarja valmistui`),
    ...turned.map(({ column, card }) => `rivillä ${column + 1} kääntyi ${cardName(card)}`),
    ...emptied.map((column) => `rivi ${column + 1} tyhjeni`),
  ]);
}

/** @param {Snapshot} undone @param {Snapshot} now */
function backward(undone, now) {
  const { move, runs } = changesBetween(now, undone);
  const run = runs.length > 0 ? `, ja valmiita sarjoja on nyt ${now.completed.length}` : "";
  if (!move) return `jako pakasta kumottiin${run}`;
  const verb = move.count === 1 ? "palasi" : "palasivat";
  return `siirto kumottiin: ${groupName(now, move)} ${verb} riville ${move.from + 1}${run}`;
}

export const spoken = {
  cancelled: "Valinta peruttiin.",

  /** @param {number} column */
  nothingToLift: (column) => `Rivillä ${column + 1} ei ole kortteja.`,

  /** @param {Snapshot} table @param {Group} group @param {number[]} targets */
  chosen(table, group, targets) {
    const where = list(targets.map((column) => column + 1), "tai");
    const verb = group.count === 1 ? "sopii" : "sopivat";
    const fit = where ? `${verb} riville ${where}` : "ei sopivaa paikkaa";
    return `Valittuna ${groupName(table, group)}: ${fit}.`;
  },

  /** @param {Snapshot} table */
  overview({ columns, completed, score }) {
    const ends = columns.map(({ cards }) => (cards.length > 0 ? cardName(cards[cards.length - 1]) : "tyhjä rivi"));
    return `Vapaat kortit ovat ${list(ends)}; valmiita sarjoja on ${completed.length} ja pisteitä ${score}.`;
  },

  /**
   * @param {Game} before @param {Game} after @param {Command} [command] None if it happened elsewhere.
   * @returns {string} Empty when nothing has changed.
   */
  result(before, after, command) {
    const plies = after.ply - before.ply;
    if (after.id !== before.id) return `Uusi peli alkoi: ${strings.choice(after).replace(" ·", ",").toLowerCase()}.`;
    if (after.status !== before.status) return after.status === "paused" ? "Peli on tauolla." : "Peli jatkuu.";
    if (plies === 0 && String(after.ids) === String(before.ids)) return "";
    if (command?.do === "move" && plies > 0) return sentence(forward(before, after, plies));
    if (command?.do === "redo" && plies === 1) return `Tehtiin uudelleen: ${forward(before, after)}.`;
    if (command?.do === "undo" && plies === -1) return sentence(backward(before, after));
    if (after.ply === 0) return "Jako alkoi alusta.";
    return `Pöydällä on nyt tilanne ${after.ply} siirron jälkeen.`;
  },
};
