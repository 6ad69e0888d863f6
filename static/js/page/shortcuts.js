// The keys that act at once, whenever they cannot be meant for something else.

/** @type {Record<string, string>} */
const ACTIONS = {
  u: "undo",
  h: "hint",
  r: "restart",
  d: "deal",
  f2: "newGame",
  "?": "keyboardHelp",
};
/** With Ctrl or Command. @type {Record<string, string>} */
const CHORDS = { z: "undo", y: "redo" };
const TEXT_FIELD =
  "textarea, [contenteditable], input:not([type=radio], [type=checkbox], [type=button])";
const CONTROL = "button, a, select, input, summary";

/** In lower case. On a layout without Latin letters, the letter that has that place. @param {KeyboardEvent} event */
export const keyOf = ({ key = "", code }) =>
  (/^[^\p{ASCII}\p{Script=Latin}]$/u.test(key) && code.startsWith("Key")
    ? code[3]
    : key
  ).toLowerCase();

/** @param {HTMLElement} root @param {(action: string, event: Event) => void} act */
export function bindShortcuts(root, act) {
  // :focus-visible cannot tell, since the shortcut's own key press turns it on for a clicked button.
  /** @type {Element | null} */
  let clicked = null;
  /** @param {Event} event */
  function noteClick({ target }) {
    const control = target instanceof Element ? target : null;
    // A dialog hands focus back to the button that opened it.
    if (!control?.closest("dialog")) clicked = control?.closest(CONTROL) ?? null;
  }

  /** @param {boolean} unmistakable The key cannot be meant for a button or a menu. */
  function focusIsElsewhere(unmistakable) {
    const focused = document.activeElement;
    if (!focused || focused.closest(".surface, .board, dialog:not([open])")) return false;
    if (focused.matches(TEXT_FIELD)) return true;
    return !unmistakable && focused.matches(CONTROL) && focused !== clicked;
  }

  /** Someone reading the guide should not restart a game that they cannot see. */
  function tableIsInView() {
    const { top, bottom, height } = root.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 3;
  }

  addEventListener("pointerdown", noteClick, true);
  addEventListener("keydown", (event) => {
    const dialogIsOpen = document.querySelector("dialog[open]");
    if (event.key === "Tab" && !dialogIsOpen) clicked = null;
    const [key, chord] = [keyOf(event), event.ctrlKey || event.metaKey];
    const action = chord ? CHORDS[key === "z" && event.shiftKey ? "y" : key] : ACTIONS[key];
    if (!action || event.altKey || (event.repeat && action !== "undo" && action !== "redo")) return;
    if (dialogIsOpen || focusIsElsewhere(chord || !/^[a-z]$/.test(key)) || !tableIsInView()) return;
    event.preventDefault();
    act(action, event);
  });
}
