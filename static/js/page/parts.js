// The templates name the elements that scripts need with `data-part`, leaving classes to the CSS.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root @param {string} name
 * @returns {T}
 */
export function part(root, name) {
  const element = root.querySelector(`[data-part="${name}"]`);
  if (!element) throw new Error(`The page has no part named ${name}`);
  return /** @type {T} */ (element);
}

/** Leaves unchanged text alone, or a screen reader would repeat it. @param {ParentNode} root @param {string} name @param {string | number} text */
export function write(root, name, text) {
  const element = part(root, name);
  if (element.textContent !== String(text)) element.textContent = String(text);
}
