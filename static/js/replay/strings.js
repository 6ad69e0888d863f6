import { strings } from "../strings.js";

export const says = {
  play: "Toista",
  stop: "Pysäytä",
  delayed: "Uusintaa ei juuri nyt saada haettua. Se tulee näkyviin, kun yhteys taas toimii.",
  failed: "Uusinta ei ole saatavilla. Kokeile ladata sivu uudelleen.",

  /** @param {Frame} frame @param {number} ply @param {number} plies */
  caption: (frame, ply, plies) =>
    `Siirrot ${ply}/${plies}, pisteet ${frame.score}.` +
    (frame.move ? ` Seuraavaksi ${strings.move(frame, frame.move)}.` : ""),
};
