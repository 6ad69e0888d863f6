import { part } from "./parts.js";

/** @param {HTMLElement} root */
export function bindFullScreen(root) {
  const button = part(root, "full-screen");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    const change = document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
    // A browser may refuse in spite of what it said, and the button is then of no use.
    change.catch(() => (button.hidden = true));
  });
}
