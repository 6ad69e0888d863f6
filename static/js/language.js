// The page's language: its sentences, which game/web/wording/ lists, and its addresses.

const root = globalThis.document?.documentElement;
export const LANGUAGE = root?.lang ?? "fi";
export const HOME = root?.dataset.home ?? "/";
// In an address's query, it chooses a language.
export const CHOICE = "kieli";

/** A sentence with a count has a form for each sample count. @type {Record<string, string | Record<string, string>>} */
export const TEXT = {};
for (const script of root?.querySelectorAll("[data-text]") ?? [])
  Object.assign(TEXT, JSON.parse(script.textContent ?? ""));

const plurals = new Intl.PluralRules(LANGUAGE);

/** @param {string} key @param {Record<string, string | number>} values `count` also chooses the form. */
export function say(key, values = {}) {
  const entry = TEXT[key];
  const alike = (/** @type {string} */ sample) =>
    sample !== "many" && plurals.select(+sample) === plurals.select(+values.count);
  const form = typeof entry === "string" ? entry : entry[Object.keys(entry).find(alike) ?? "many"];
  return form.replace(/{(\w+)}/g, (_, name) => String(values[name]));
}

/** The address of a page in this language. @param {string} path As in Finnish, such as "/kisa/". */
export const at = (path) => HOME + path.slice(1);

/** This page's path without a language. The shell may stand in for another language's page. */
export const here = () => location.pathname.replace(/^\/[a-z]{2}(-[a-z]+)?\//, "/");
