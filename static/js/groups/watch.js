// Keeps a part of a page current while someone can see it. It asks over HTTP, because a socket
// would sit down at a game, and because each request checks the membership anew.

import { fetchText } from "../fetching.js";

/** @param {HTMLElement} box It has the address in `data-watch`, and one child with `data-digest`. */
export function watch(box) {
  const shown = () => /** @type {HTMLElement} */ (box.querySelector("[data-digest]"));
  const wanted = () => inView && !document.hidden;
  /** @param {boolean} stale */
  const mark = (stale) =>
    box.querySelector('[data-part="stale"]')?.toggleAttribute("hidden", !stale);
  let inView = false;
  let asking = false;
  let timer = 0;

  async function ask() {
    if (asking || !wanted()) return;
    clearTimeout(timer);
    asking = true;
    const address = `${box.dataset.watch}?nahty=${shown().dataset.digest}`;
    const html = await fetchText(address, { wanted, delayed: () => mark(true) });
    asking = false;
    if (html === null) {
      // The reader was removed, or the group has a new link or is gone. Its page says which.
      if (wanted()) location.reload();
      return;
    }
    mark(false);
    const { names } = shown().dataset;
    if (html) replace(shown(), html);
    if (shown().dataset.names !== names) return location.reload();
    timer = setTimeout(ask, Number(shown().dataset.pause));
  }

  new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    ask();
  }).observe(box);
  document.addEventListener("visibilitychange", ask);
}

/** The keyboard stays on the link that it was on. @param {HTMLElement} old @param {string} html */
function replace(old, html) {
  const box = old.parentElement;
  const focused =
    old.contains(document.activeElement) && document.activeElement?.getAttribute("href");
  old.outerHTML = html;
  const links = [...(box?.querySelectorAll("a") ?? [])];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}
