// Every Finnish word that is put together in the browser. Fixed text is in the templates.

import { rankOf, suitOf } from "./rules/cards.js";

/** @type {Record<string, string>} */
const SUITS = { S: "pata", H: "hertta", C: "risti", D: "ruutu" };
/** @type {Record<number, string>} */
const RANKS = { 1: "ässä", 11: "jätkä", 12: "rouva", 13: "kuningas" };
/** @type {Record<string, string>} */
const DIFFICULTIES = { random: "Satunnainen" };

/** @param {string} card */
function cardName(card) {
  const rank = rankOf(card);
  return SUITS[suitOf(card)] + (RANKS[rank] ?? ` ${rank}`);
}

/** @param {number} suits */
const suitCount = (suits) => (suits === 1 ? "1 maa" : `${suits} maata`);

export const strings = {
  faceDown: "Piilokortti kääntyy, kun sen päältä on siirretty kaikki kortit.",
  mixedSuits: "Vain samaa maata olevat kortit liikkuvat yhdessä. Korostettu osa on vapaana.",
  brokenOrder: "Vain laskevassa järjestyksessä olevat kortit liikkuvat yhdessä. Korostettu osa on vapaana.",
  stockEmpty: "Jakopakka on tyhjä. Peli jatkuu pöydän korteilla.",
  hintStock: "Vihje: nosta nostopakasta.",
  noHint: "Vihje ei löydä hyödyllistä siirtoa. Voit kumota siirtoja tai aloittaa alusta.",
  newGameLost: "Yhteys katkesi, kun uutta peliä haettiin. Yritä tarvittaessa uudelleen.",
  suitCount,

  /** @param {string} card */
  noTarget: (card) => `Kortille ${cardName(card)} ei ole nyt paikkaa.`,

  /** @param {string} card */
  wrongTarget: (card) =>
    rankOf(card) === 13
      ? "Kuninkaan voi siirtää vain tyhjälle riville."
      : "Kortin voi siirtää vain yhtä suuremman kortin päälle tai tyhjälle riville.",

  /** @param {string} card @param {TableMove} move */
  hintMove: (card, { from, to }) => `Vihje: siirrä ${cardName(card)} riviltä ${from + 1} riville ${to + 1}.`,

  /** @param {Game} game */
  dealLabel: ({ suits, difficulty }) => [suitCount(suits), DIFFICULTIES[difficulty]].filter(Boolean).join(" · "),

  /** Finnish separates hours, minutes and seconds with full stops. @param {number} ms */
  duration(ms) {
    const seconds = Math.floor(ms / 1000);
    const minutes = Math.floor(seconds / 60);
    const padded = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
    const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}.${padded(minutes)}`;
    return `${head}.${padded(seconds)}`;
  },
};
