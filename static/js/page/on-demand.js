// The only way to code that is loaded later.

import { fetchText } from "../fetching.js";

/** @type {Promise<typeof import("../extras.js")> | undefined} */
let loading;

/** An import that fails stays failed until the page is reloaded, so the files are fetched first, with retries. */
export function extras() {
  const files =
    document.querySelector("[data-extras]")?.getAttribute("data-extras")?.split(" ") ?? [];
  const fetched = (/** @type {string} */ file) =>
    fetchText(file, { wanted: () => true, delayed: () => {} });
  return (loading ??= Promise.all(files.map(fetched)).then(() => import("../extras.js")));
}
