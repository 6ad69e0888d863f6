// What the coach says.

import { strings } from "../strings.js";

export const says = {
  idle: "Kysy, kun haluat tietää, miten peli sujuu.",
  thinking: "Valmentaja miettii…",
  playing: "Valmentaja pelaa voittoreittiä.",
  winnable: "Kyllä. Tämän pelin voi vielä voittaa.",
  lost: "Ei. Tästä tilanteesta ei enää voi voittaa.",
  unknown: "En osaa sanoa. Voittoreittiä ei löytynyt, mutta sellainen voi silti olla.",
  noWinAnywhere: "Voittoreittiä ei löytynyt edes jaon alusta.",

  /** @param {Snapshot} table @param {string} move */
  next: (table, move) => `Seuraava siirto: ${strings.move(table, move)}.`,

  /** @param {Snapshot} table @param {string} move @param {number} ply @param {boolean} proved */
  turningPoint: (table, move, ply, proved) =>
    `Tästä voi vielä voittaa. ${proved ? "Voitto karkasi" : "Voittoreittiä ei löytynyt enää"}, ` +
    `kun teit siirron ${ply + 1}: ${strings.move(table, move)}. Alkuperäinen pelisi on tallessa.`,
};
