export const strings = {
  states: { new: "Uusi", begun: "Kesken", won: "Voitettu" },
};
