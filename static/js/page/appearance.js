// The options that the style sheets act on.

/** @param {Options} options */
export function applyAppearance(options) {
  document.documentElement.dataset.textSize = options.textSize;
}
