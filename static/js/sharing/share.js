// Buttons with `data-share` hand their text to the device's share sheet, or else the clipboard.

/** @param {ParentNode} root */
export function bindSharing(root) {
  for (const box of root.querySelectorAll(".share")) {
    const status = /** @type {HTMLElement} */ (box.querySelector("[role=status]"));
    const field = /** @type {HTMLInputElement} */ (box.querySelector("input"));
    for (const button of box.querySelectorAll("button")) {
      button.addEventListener("click", () => share(button.dataset.share ?? "", status, field));
    }
  }
}

/** @param {string} text @param {HTMLElement} status @param {HTMLInputElement} field */
async function share(text, status, field) {
  try {
    if (navigator.share) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    status.textContent = status.dataset.copied ?? "";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // Neither works without HTTPS.
    status.textContent = status.dataset.failed ?? "";
    // The field would drop the line breaks, and join the link to the word before it.
    field.value = text.replaceAll("\n", " ");
    field.hidden = false;
    field.select();
  }
}
