// Gives the game the whole screen or, where the browser will not, the whole window.

import { part } from "./parts.js";

/** @param {HTMLElement} root */
export function bindFullScreen(root) {
  const button = part(root, "full-screen");
  const fill = (/** @type {boolean} */ on) => root.toggleAttribute("data-full", on);

  button.addEventListener("click", () => {
    button.closest("dialog")?.close();
    if (document.fullscreenElement) document.exitFullscreen();
    // After a refusal the window stays filled.
    else if (fill(!root.hasAttribute("data-full"))) root.requestFullscreen?.().catch(() => {});
  });
  document.addEventListener("fullscreenchange", () => fill(Boolean(document.fullscreenElement)));
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    const taken = defaultPrevented || document.fullscreenElement || document.querySelector("dialog[open]");
    if (key === "Escape" && !taken) fill(false);
  });
}
