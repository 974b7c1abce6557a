/** What the reader has chosen: pinned entries, and the house rules in force. */
class Choices {
  static style = document.head.appendChild(document.createElement("style"));

  static get pins() {
    return Site.recall("pins");
  }

  /** @param {string[]} ids @param {boolean} pinned */
  static pin(ids, pinned) {
    const changed = new Set(ids);
    Site.remember("pins", [
      ...Choices.pins.filter((id) => !changed.has(id)),
      ...(pinned ? ids : []),
    ]);
    Choices.show();
  }

  /** @param {string} id */
  static pinButton(id) {
    const button = Site.element("button", "");
    button.dataset.pin = id;
    Choices.label(button, Choices.pins);
    return button;
  }

  /** @param {HTMLElement} button @param {string[]} pins */
  static label(button, pins) {
    button.textContent = pins.includes(button.dataset.pin ?? "") ? "Unpin" : "Pin";
  }

  /** One style sheet covers amendments wherever they appear: pages, previews and cards. */
  static show() {
    const [pins, off] = [Choices.pins, Site.recall("house-rules-off")];
    const isOff = `:is(${off.map((book) => `[data-book="${CSS.escape(book)}"]`)})`;
    Choices.style.textContent = `
      .amendment${isOff}, .overlap:not(:has(:not(${isOff}) ~ :not(${isOff}))) { display: none }
      .not-in-force${isOff} { display: block !important }`;
    for (const box of document.querySelectorAll("input")) {
      if (box.dataset.houseRules) box.checked = !off.includes(box.dataset.houseRules);
    }
    for (const button of document.querySelectorAll("button")) {
      if (button.dataset.pin) Choices.label(button, pins);
    }
    document.dispatchEvent(new Event("choices"));
  }

  static async listPins() {
    const place = document.getElementById("rb_pins");
    if (!place) return;
    const items = (await Entries.get(Choices.pins)).map(({ id, title }) =>
      Site.element("li", "", Site.link(id, title)),
    );
    const screen = Object.assign(Site.element("a", "", "My screen"), {
      href: `${Site.root}screen.html`,
    });
    const list = [Site.element("h2", "label", screen), Site.element("ul", "names", ...items)];
    place.replaceChildren(...(items.length ? list : []));
  }

  static start() {
    document.addEventListener("click", ({ target }) => {
      const id = target instanceof HTMLElement && target.dataset.pin;
      if (id) Choices.pin([id], !Choices.pins.includes(id));
    });
    document.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement) || !target.dataset.houseRules) return;
      const book = target.dataset.houseRules;
      const others = Site.recall("house-rules-off").filter((each) => each !== book);
      Site.remember("house-rules-off", target.checked ? others : [...others, book]);
      Choices.show();
    });
    document.addEventListener("choices", Choices.listPins);
    addEventListener("storage", Choices.show); // another tab
    addEventListener("pageshow", ({ persisted }) => persisted && Choices.show());
    Choices.show();
  }
}
Choices.start();
