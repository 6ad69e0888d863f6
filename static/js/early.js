// Runs before the first paint, so that no page flashes the wrong colours or shifts to a larger text.
// A blocking script cannot import: the key is that of options.js, and page/appearance.js takes over.
try {
  const { theme, textSize, leftHanded, hideClock } = JSON.parse(localStorage.getItem("spiderpasianssi.options.1") ?? "{}");
  Object.assign(document.documentElement.dataset, { theme, textSize, leftHanded, hideClock });
} catch {
  // Without storage the style sheets' defaults apply.
}
