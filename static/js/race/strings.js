export const says = {
  alone: "Lähetä linkki ystävillesi. Kisan voi aloittaa, kun paikalla on vähintään kaksi pelaajaa.",
  host: "Olet isäntä. Aloita kisa, kun kaikki ovat paikalla.",
  guest: "Olet mukana. Kisa alkaa, kun isäntä aloittaa sen.",

  /** @param {number} seconds */
  countdown: (seconds) => (seconds > 0 ? `Kisa alkaa: ${seconds}` : "Kortit jaetaan…"),

  /** @param {number} place @param {number} among */
  place: (place, among) => `Sija ${place}/${among}`,
  level: "Kärjessä tasatilanne",
  /** @param {string} name */
  leader: (name) => `Johdossa ${name}`,
  /** @param {string} name */
  second: (name) => `Toisena ${name}`,
  /** @param {string} name */
  winner: (name) => `Voittaja ${name}`,
  /** @param {string} name */
  finished: (name) => `${name} pääsi maaliin. Voit vielä pelata sijastasi.`,

  /** @param {number} seconds */
  closes(seconds) {
    if (seconds <= 0) return "nyt";
    const minutes = seconds >= 60 ? `${Math.floor(seconds / 60)}\u00a0min ` : "";
    return `${minutes}${seconds % 60}\u00a0s kuluttua`;
  },
};
