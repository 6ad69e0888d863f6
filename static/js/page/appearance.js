// The options that the style sheets act on. early.js sets those that the first paint needs.

/** @type {(keyof Options)[]} */
const LOOKS = [
  "theme",
  "textSize",
  "leftHanded",
  "stockBelow",
  "hideClock",
  "fourColours",
  "dimBlocked",
  "speed",
  "back",
];

/** @param {Options} options */
export function applyAppearance(options) {
  for (const name of LOOKS) document.documentElement.dataset[name] = String(options[name]);
}
