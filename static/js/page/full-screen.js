// Gives the game the whole screen or, where the browser will not, the whole window.

import { tabStorage } from "../storage.js";
import { part } from "./parts.js";

const NAME = "filled.1";
// There real full screen ends on a downward drag, and quick taps raise a warning.
const isIpad = () => /Mac|iPad/.test(navigator.platform) && navigator.maxTouchPoints > 1;

/** @param {HTMLElement} root */
export function bindFullScreen(root) {
  const button = part(root, "full-screen");
  // Until this script came, a press would have been lost.
  button.removeAttribute("disabled");

  /** @param {boolean} on */
  function fill(on) {
    tabStorage.write(NAME, on ? "1" : "");
    document.body.toggleAttribute("data-filled", on);
    return root.toggleAttribute("data-full", on);
  }

  const leave = () => (document.fullscreenElement ? document.exitFullscreen() : fill(false));

  // A page may not take the screen by itself, so a reload fills the window.
  if (tabStorage.read(NAME) && !location.hash) fill(true);
  button.addEventListener("click", () => {
    button.closest("dialog")?.close();
    if (root.hasAttribute("data-full")) leave();
    // After a refusal the window stays filled.
    else if (fill(true) && !isIpad()) root.requestFullscreen?.().catch(() => {});
  });
  // Such a link leads to what is below the table.
  for (const link of root.querySelectorAll('a[href^="#"]'))
    link.addEventListener("click", () => fill(false) || leave());
  document.addEventListener("fullscreenchange", () => fill(Boolean(document.fullscreenElement)));
  addEventListener("keydown", ({ key, defaultPrevented }) => {
    const taken =
      defaultPrevented || document.fullscreenElement || document.querySelector("dialog[open]");
    if (key === "Escape" && !taken) fill(false);
  });
}
