// The keys that act at once, whenever they cannot be meant for something else.

/** @type {Record<string, string>} */
const ACTIONS = {
  u: "undo",
  h: "hint",
  m: "hint",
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
  let tabbed = false;

  /** @param {boolean} unmistakable The key acts also where Tab has reached a button. */
  function focusIsElsewhere(unmistakable) {
    const focused = document.activeElement;
    if (!focused || focused.closest(".surface, .board, dialog:not([open])")) return false;
    if (focused.matches(TEXT_FIELD)) return true;
    return !unmistakable && tabbed && focused.matches(CONTROL);
  }

  /** Someone reading the guide should not restart a game that they cannot see. */
  function tableIsInView() {
    const { top, bottom, height } = root.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 3;
  }

  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener("keydown", (event) => {
    const dialogIsOpen = document.querySelector("dialog[open]");
    if (event.key === "Tab" && !dialogIsOpen) tabbed = true;
    const [key, chord] = [keyOf(event), event.ctrlKey || event.metaKey];
    const action = chord ? CHORDS[key === "z" && event.shiftKey ? "y" : key] : ACTIONS[key];
    if (!action || event.altKey || (event.repeat && action !== "undo" && action !== "redo")) return;
    if (dialogIsOpen || root.dataset.status === "paused" || !tableIsInView()) return;
    if (focusIsElsewhere(chord || !/^[uhmr]$/.test(key))) return;
    event.preventDefault();
    act(action, event);
  });
}
