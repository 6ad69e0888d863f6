// What the review says. Moves are numbered from 1, so move `ply + 1` is the one made at `ply`.

import { cardName, strings } from "../strings.js";

const VERDICTS = {
  winnable: "Tästä voi vielä voittaa.",
  lost: "Tästä ei voi enää voittaa.",
  unknown: "Ei tiedetä, voiko tästä voittaa.",
  waiting: "Tilannetta tutkitaan.",
};

const CAUSES = {
  mistake: "Syynä oli virhe: parempi vaihtoehto oli nähtävissä.",
  doubt: "Asiantuntija olisi pelannut toisin, mutta ero voi olla sattumaa.",
  luck: "Se oli huonoa tuuria. Näkyvien korttien perusteella siirrossa ei ollut moitittavaa.",
};

export const says = {
  stages: {
    queued: "Läpikäynti odottaa vuoroaan…",
    strip: "Voittoreittejä etsitään…",
    moments: "Asiantuntija tutkii siirtojasi…",
    expert: "Asiantuntija pelaa samaa jakoa…",
    done: "",
    failed: "Läpikäynti jäi kesken häiriön vuoksi.",
  },
  delayed: "Yhteys on poikki. Läpikäynti jatkuu, kun yhteys taas toimii.",
  gone: "Peli on muuttunut. Lataa sivu uudelleen.",
  noMoments: "Asiantuntija ei löytänyt pelistäsi kohtaa, jossa se olisi pelannut selvästi paremmin.",
  showBetter: "Näytä asiantuntijan siirto",
  nextBetter: "Näytä seuraava vaihe",
  showOwn: "Näytä oma siirto",

  /** @param {boolean} won */
  expert: (won) => (won ? "Asiantuntija voittaa tämän jaon." : "Asiantuntija ei voita tätä jakoa."),

  /** @param {Findings} findings @param {number} plies @param {boolean} won */
  outcome({ winnable_to: last, lost_from: lost }, plies, won) {
    if (won) return "Voitit, joten peli oli voitettavissa alusta loppuun.";
    if (last === plies) return "Voitto ei karannut. Pelin voi voittaa vielä viimeisestä tilanteesta.";
    if (lost === 0) return "Tätä jakoa ei voi voittaa, pelasi miten tahansa.";
    if (last !== null && lost === last + 1) return `Voitto karkasi siirrolla ${lost}.`;
    const end = lost === null ? "" : ` Viimeistään siirron ${lost} jälkeen peli oli menetetty.`;
    if (last === null) return `Voittoreittiä ei löytynyt edes jaon alusta.${end}`;
    return `Voittoreittiä ei löytynyt enää siirron ${last + 1} jälkeen.${end}`;
  },

  /** @param {Findings["cause"]} cause */
  cause: (cause) => (cause ? CAUSES[cause] : ""),

  /** @param {number} ply */
  showTurn: (ply) => `Näytä siirto ${ply + 1}`,

  /** @param {Frame} frame @param {number} ply @param {number} plies @param {keyof typeof VERDICTS} verdict */
  caption(frame, ply, plies, verdict) {
    if (frame.move) return `${VERDICTS[verdict]} Siirtosi ${ply + 1}/${plies}: ${strings.move(frame, frame.move)}.`;
    return frame.completed.length === 8 ? "Peli on voitettu." : `Viimeinen tilanne. ${VERDICTS[verdict]}`;
  },

  /** @param {number} ply @param {number} plies */
  place: (ply, plies) => (ply < plies ? `Ennen siirtoa ${ply + 1}/${plies}` : "Viimeinen tilanne"),

  /** @param {KeyMoment} moment */
  title: ({ ply, mistake }) => `Siirto ${ply + 1}: ${mistake ? "virhe" : "asiantuntija pelaisi toisin"}`,

  /** @param {KeyMoment} moment */
  played: ({ better, move }) => `${strings.move(better[0], move)}.`,

  /** @param {KeyMoment["better"][number]} step */
  better: (step) => `${strings.move(step, step.move)}. ${step.reason}`,

  /** @param {KeyMoment["better"][number]} step */
  betterCaption: (step) => `Asiantuntijan siirto: ${says.better(step)}`,

  /** @param {KeyMoment} moment */
  evidence: ({ reshuffles, better_wins, played_wins, mistake }) =>
    `Koepeleissä, joissa piilokortit sekoitettiin, asiantuntijan tapa voitti ${better_wins}/${reshuffles} ja sinun tapasi ${played_wins}/${reshuffles}.` +
    (mistake ? "" : " Ero voi olla sattumaa."),

  /** @param {Snapshot["columns"][number]} column @param {number} index */
  column: ({ hidden, cards }, index) => {
    const names = cards.map((card) => cardName(card ?? ""));
    if (hidden) names.unshift(`${hidden} piilossa`);
    return `Rivi ${index + 1}: ${names.join(", ") || "tyhjä"}.`;
  },
};
