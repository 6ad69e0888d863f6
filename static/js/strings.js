// Every Finnish word that is put together in the browser. Fixed text is in the templates.

import { COLUMNS, STOCK_DEAL, parseMove, rankOf, suitOf } from "./rules/cards.js";
import { headOf } from "./rules/groups.js";

/** @type {Record<string, string>} */
export const SUITS = { S: "pata", H: "hertta", C: "risti", D: "ruutu" };
// Words, since in "pata 4 riviltä 3" the digit would seem to belong to the column.
const RANKS = [
  "ässä", "kakkonen", "kolmonen", "nelonen", "viitonen", "kuutonen", "seitsemän", "kahdeksan", "yhdeksän",
  "kymppi", "jätkä", "rouva", "kuningas",
];
/** @type {Record<string, string>} */
const DIFFICULTIES = { random: "Satunnainen", easy: "Helppo", medium: "Keskivaikea", hard: "Vaikea" };

/** @param {Card} card */
export function cardName(card) {
  if (!card) return "kääntyvä kortti";
  return SUITS[suitOf(card)] + RANKS[rankOf(card) - 1];
}

/** @param {number} suits */
const suitCount = (suits) => (suits === 1 ? "1 maa" : `${suits} maata`);

export const strings = {
  faceDown: "Piilokortti kääntyy, kun sen päältä on siirretty kaikki kortit.",
  mixedSuits: "Vain samaa maata olevat kortit liikkuvat yhdessä. Korostettu osa on vapaana.",
  brokenOrder: "Vain laskevassa järjestyksessä olevat kortit liikkuvat yhdessä. Korostettu osa on vapaana.",
  noRoom: "Eri maiden kortit siirtyvät yhdessä vain, kun niille on paikka ja tyhjiä rivejä on tarpeeksi.",
  stockEmpty: "Jakopakka on tyhjä. Peli jatkuu pöydän korteilla.",
  resultDelayed: "Voittosi on tallessa, mutta sen tietoja ei juuri nyt saada haettua. Ne tulevat tähän, kun yhteys taas toimii.",
  resultRefused: "Tämän voiton tarkempia tietoja ei ole saatavilla.",
  winKept: "Voittosi on tallessa tällä laitteella. Se kirjataan tilastoihisi, kun yhteys palaa.",
  winWaits: "Kaikki sarjat on koottu. Voitto kirjataan, kun yhteys palaa.",
  cardWaits: "Kortti odottaa yhteyttä ja kääntyy heti, kun yhteys toimii. Siirtosi ovat tallessa.",
  reviewNeedsLink: "Pelin läpikäyntiin tarvitaan yhteys. Pelisi on tallessa tällä laitteella.",
  reviewWaits: "Peliä tallennetaan. Läpikäynti aukeaa kohta.",
  coachNeedsLink: "Valmentaja tarvitsee yhteyden. Vihje toimii ilmankin.",
  targetWaits: "Osa korteista odottaa vielä yhteyttä. Paikka voi löytyä, kun ne ovat kääntyneet.",
  needsLink: "Tähän tarvitaan yhteys. Yritä uudelleen, kun se on palannut.",
  parted: "Tätä peliä oli jatkettu toisaalla. Täällä tehdyistä siirroista tuli oma pelinsä, ja molemmat löytyvät tilastoistasi.",
  movesDropped: "Peli oli ehtinyt päättyä tai jatkua toisaalla, joten ilman yhteyttä tehtyjä siirtoja ei voitu liittää siihen.",
  resignWaits: "Luovutus lähetetään, kun yhteys palaa.",
  newGameLost: "Yhteys katkesi, kun uutta peliä haettiin. Yritä tarvittaessa uudelleen.",

  /** @param {boolean} troubled The server answers, but cannot serve. */
  link: (troubled) => (troubled ? "Häiriö palvelussa" : "Ei yhteyttä"),

  /** @param {Choice} choice @returns {string} */
  noSpares: (choice) => `Laitteelle haetut jaot (${strings.choice(choice)}) on pelattu. Valitse toinen taso tai odota yhteyttä.`,

  /** @param {string} card */
  noTarget: (card) => `Nyt ${cardName(card)} ei sovi minnekään.`,

  /** @param {string} card */
  wrongTarget: (card) =>
    rankOf(card) === 13
      ? "Kuninkaan voi siirtää vain tyhjälle riville."
      : "Kortin voi siirtää vain yhtä suuremman kortin päälle tai tyhjälle riville.",

  /** @param {Snapshot} table */
  stock: ({ stock }) => (stock ? `Jakopakka: jakoja jäljellä ${stock / COLUMNS}` : "Jakopakka: tyhjä"),

  /** From the free end, so that a listener can stop early. @param {Snapshot} table @param {number} column */
  column({ columns }, column) {
    const { hidden, cards } = columns[column];
    const names = cards.map(cardName).reverse();
    if (hidden) names.push(hidden === 1 ? "yksi piilokortti" : `${hidden} piilokorttia`);
    const [free = "tyhjä", ...rest] = names;
    return `Rivi ${column + 1}: ${free}${rest.length ? ", alla " : ""}${rest.join(", ")}`;
  },

  /** A move that is yet to be made on the table. @param {Snapshot} table @param {string} notation */
  move(table, notation) {
    if (notation === STOCK_DEAL) return "jako pakasta";
    const move = parseMove(notation);
    return `${cardName(headOf(table, move) ?? "")} riviltä ${move.from + 1} riville ${move.to + 1}`;
  },

  /** @param {Snapshot} table @param {Idea | undefined} idea @param {number} rank 0 for the best. @returns {string} */
  hint(table, idea, rank) {
    if (!idea) return "Vihje ei löydä hyödyllistä siirtoa. Voit kumota siirtoja tai aloittaa alusta.";
    const deed = idea.move === STOCK_DEAL ? "nosta nostopakasta" : `siirrä ${strings.move(table, idea.move)}`;
    return `${["Vihje", "Toinen ajatus", "Kolmas ajatus"][rank]}: ${deed}. ${idea.reason ?? ""}`.trim();
  },

  /** @param {Choice} choice */
  choice: ({ suits, difficulty }) => `${suitCount(suits)} · ${DIFFICULTIES[difficulty]}`,

  /** @param {Game} game @returns {string} */
  dealLabel(game) {
    if (game.race) return `Kisa · ${strings.choice(game)}`;
    if (!game.date) return strings.choice(game);
    return `Päivän jako ${game.date.split("-").map(Number).reverse().join(".")} · ${suitCount(game.suits)}`;
  },

  /** @param {number} ms */
  timeLeft: (ms) => `${Math.floor(ms / 3600000)} h ${Math.floor(ms / 60000) % 60} min ${Math.floor(ms / 1000) % 60} s`,

  /** Finnish separates hours, minutes and seconds with full stops. @param {number} ms */
  duration(ms) {
    const seconds = Math.floor(ms / 1000);
    const minutes = Math.floor(seconds / 60);
    const padded = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
    const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}.${padded(minutes)}`;
    return `${head}.${padded(seconds)}`;
  },
};
