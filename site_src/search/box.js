// All that a page loads of search. The rest arrives when search is first used.
(() => {
  const FIELD = "form.search-box input[name=q]";
  /** @type {Promise<void> | undefined} */
  let started;

  const start = () => {
    const scripts = [
      "words",
      "index",
      "query",
      "filters",
      "reading",
      "rank",
      "book",
      "hits",
      "page",
    ];
    const paths = [...scripts.map((name) => `search/${name}.js`), "assets/search/index.js"];
    const loaded = paths.map((path) => Site.run(path, true));
    started ??= Promise.allSettled(loaded).then(() => SearchPage.start(FIELD));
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
