// The player's options, remembered in the browser where it allows that.

// A change in what a stored value means gets a new key. A new option does not need one.
const KEY = "spiderpasianssi.options.1";

/** The values of each option, the default first. */
const CHOICES = {
  cardSize: ["normal", "small", "large"],
  textSize: ["normal", "large", "largest"],
  theme: ["green", "light", "dark", "contrast"],
  speed: ["normal", "slow", "fast", "off"],
  fourColours: [false, true],
  dimBlocked: [true, false],
  leftHanded: [false, true],
  hideClock: [false, true],
  oneTap: [true, false],
  mixedMoves: [false, true],
  sound: [false, true],
};

/**
 * Keeps what is valid and fills in the rest.
 * @param {Record<string, unknown>} given
 */
export function validOptions(given) {
  const entries = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => value === given[name]) ?? values[0],
  ]);
  return /** @type {Options} */ (Object.fromEntries(entries));
}

export function loadOptions() {
  try {
    return validOptions(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Where site data is blocked, even naming localStorage throws.
    return validOptions({});
  }
}

/** @param {Options} options */
export function saveOptions(options) {
  try {
    localStorage.setItem(KEY, JSON.stringify(options));
  } catch {
    // The options then last as long as the page.
  }
}
