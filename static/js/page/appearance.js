// The options that the style sheets act on. early.js sets those that the first paint needs.

/** @param {Options} options */
export function applyAppearance({
  theme,
  textSize,
  leftHanded,
  hideClock,
  fourColours,
  dimBlocked,
  speed,
  back,
}) {
  const looks = { theme, textSize, leftHanded, hideClock, fourColours, dimBlocked, speed, back };
  Object.assign(document.documentElement.dataset, looks);
}
