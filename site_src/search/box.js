// All that a page loads of search. The rest arrives when search is first used.
(() => {
  const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const FIELD = "form.search-box input[name=q]";
  /** @type {Promise<void> | undefined} */
  let started;

  /** @param {string} name */
  const load = (name) =>
    new Promise((onload, onerror) => {
      const src = new URL(`${name}.js`, folder).href;
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { src, async: false, onload, onerror }));
    });

  const start = () => {
    const scripts = ["words", "index", "query", "reading", "rank", "hits", "page"];
    started ??= Promise.all(scripts.map(load)).then(() => SearchPage.start(FIELD));
  };

  const startIfSearching = () => {
    if (document.activeElement?.matches(FIELD) || document.getElementById("results")) start();
  };

  document.addEventListener("focusin", startIfSearching);
  document.addEventListener("keydown", (event) => {
    const { target, key, ctrlKey, metaKey } = event;
    const typing =
      target instanceof HTMLElement &&
      (target.isContentEditable || target.matches("input, textarea, select"));
    if (ctrlKey || metaKey ? key !== "k" : key !== "/" || typing) return;
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(FIELD));
    const field = [...fields].find((each) => each.offsetParent);
    if (!field) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
  startIfSearching();
})();
