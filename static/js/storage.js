// What the site keeps in the browser. Where that is blocked or full, reads find nothing and writes fail.

const PREFIX = "spiderpasianssi.";
// Written for an instant, so that the other tabs hear of it.
export const ERASED = "erased";

/** @template T @param {() => T} use @param {T} otherwise Even naming `localStorage` may throw. */
function ifAllowed(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/** @type {Store} */
export const storage = {
  read: (name) => ifAllowed(() => localStorage.getItem(PREFIX + name), null),
  write: (name, text) => ifAllowed(() => (localStorage.setItem(PREFIX + name, text), true), false),
  remove: (name) => ifAllowed(() => localStorage.removeItem(PREFIX + name), undefined),
  names: () =>
    ifAllowed(() => Object.keys(localStorage), [])
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length)),
  watch: (changed) =>
    addEventListener(
      "storage",
      ({ key }) => key?.startsWith(PREFIX) && changed(key.slice(PREFIX.length)),
    ),
};

/** What lasts over a reload, but belongs to this tab alone. @type {Pick<Store, "read" | "write">} */
export const tabStorage = {
  read: (name) => ifAllowed(() => sessionStorage.getItem(PREFIX + name), null),
  write: (name, text) =>
    ifAllowed(() => (sessionStorage.setItem(PREFIX + name, text), true), false),
};

/** Null for what is missing or is no JSON. @param {string | null} text */
export const parsed = (text) => ifAllowed(() => JSON.parse(text ?? "null"), null);

/**
 * Whether a stored value has the fields and types of a sample. An empty list stands for any list.
 * @param {any} value @param {any} sample @returns {boolean}
 */
export function hasShape(value, sample) {
  if (Array.isArray(sample))
    return (
      Array.isArray(value) && sample.every((item) => value.every((each) => hasShape(each, item)))
    );
  if (typeof sample !== "object") return typeof value === typeof sample;
  return Object.keys(sample).every((field) => hasShape(value?.[field], sample[field]));
}

/** Asks the browser not to evict the site's storage. Firefox alone would put that to the player. */
export function persist() {
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
}

/** @param {Store} store */
export function eraseAll(store) {
  for (const name of store.names()) store.remove(name);
}
