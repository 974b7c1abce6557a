// The reader's pinned entries, in full, on one page.
(() => {
  const screen = /** @type {HTMLElement} */ (document.getElementById("rb_screen"));
  const print = /** @type {HTMLAnchorElement} */ (document.getElementById("rb_print_pins"));
  const EMPTY = "Nothing is pinned yet. Use Pin on any entry, preview or catalogue.";

  async function show() {
    const entries = await Entries.get(Choices.pins);
    const panels = entries.map((entry) =>
      Site.element(
        "article",
        "",
        Entries.heading(entry, Choices.pinButton(entry.id)),
        Entries.body(entry),
      ),
    );
    screen.replaceChildren(...(panels.length ? panels : [Site.element("p", "", EMPTY)]));
    Object.assign(print, { hash: `cards=${entries.map(({ id }) => id)}`, hidden: !entries.length });
  }

  document.addEventListener("choices", show);
  show();
})();
