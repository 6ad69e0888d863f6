// Runs before the first paint, so that no page flashes the wrong colours or shifts to a larger text.
// A blocking script cannot import: the key is that of options.js, and page/appearance.js takes over.
try {
  const { theme, textSize, leftHanded, hideClock } = JSON.parse(
    localStorage.getItem("spiderpasianssi.options.1") ?? "{}",
  );
  Object.assign(document.documentElement.dataset, { theme, textSize, leftHanded, hideClock });
} catch {
  // Without storage the style sheets' defaults apply.
}

// This is the one script that every public page has. After the load, the worker delays nothing.
addEventListener("load", async () => {
  try {
    // A browser has one worker, in one language. A friend's link in another must not replace it.
    const { home, ownHome } = document.documentElement.dataset;
    if (ownHome || !(await navigator.serviceWorker.getRegistration()))
      await navigator.serviceWorker.register(`${ownHome ?? home}sw.js`, { scope: "/" });
  } catch {
    // Where workers are missing or blocked, the site needs a connection to open.
  }
});

// Valikko opens on every page, and closes on a link or a press outside it.
addEventListener("click", ({ target, clientX, clientY }) => {
  const menu = document.querySelector("dialog.menu");
  if (!(menu instanceof HTMLDialogElement && target instanceof Element)) return;
  const { left, right, bottom } = menu.getBoundingClientRect();
  const outside = target === menu && (clientX < left || clientX > right || clientY > bottom);
  if (target.closest('[data-part="open-menu"]')) menu.showModal();
  else if (outside || target.closest(".menu a")) menu.close();
});
