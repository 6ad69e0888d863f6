// U, H, R and ?, whenever they cannot be meant for something else.

/** @type {Record<string, string>} */
const ACTIONS = { u: "undo", h: "hint", r: "restart", "?": "keyboardHelp" };
const TEXT_FIELD = "textarea, [contenteditable], input:not([type=radio], [type=checkbox], [type=button])";
const CONTROL = "button, a, select, input, summary";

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

  /** @param {string} action */
  function focusIsElsewhere(action) {
    const focused = document.activeElement;
    if (!focused || focused.closest(".surface, .board, dialog:not([open])")) return false;
    if (focused.matches(TEXT_FIELD)) return true;
    // Help harms nothing, and is most needed by someone who has yet to find the cards.
    return action !== "keyboardHelp" && focused.matches(CONTROL) && focused !== clicked;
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
    const action = ACTIONS[event.key?.toLowerCase()];
    if (!action || event.ctrlKey || event.altKey || event.metaKey || (event.repeat && action !== "undo")) return;
    if (dialogIsOpen || focusIsElsewhere(action) || !tableIsInView()) return;
    event.preventDefault();
    act(action, event);
  });
}
