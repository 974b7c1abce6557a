/** The one book that the reader keeps every search to, if any. */
class SearchBook {
  /** @param {string} id or "" for every book */
  static choose(id) {
    Site.remember("search-book", id ? [id] : []);
    for (const menu of document.querySelectorAll("select"))
      if (menu.name === "search-book") menu.value = id;
  }

  /**
   * A book that has left the site since it was chosen is no choice.
   * @param {SearchFilters} filters
   * @returns {SearchFilter | undefined}
   */
  static chosen(filters) {
    const [id] = Site.recall("search-book");
    const book = filters.values.get("book")?.find(({ value }) => value === id);
    return book && { label: book.label, exact: `book:${id}`, keys: [book.key] };
  }

  /**
   * @param {SearchFilters} filters
   * @param {() => void} changed
   * @returns {HTMLElement[]} nothing in a world of one book
   */
  static menu(filters, changed) {
    const books = filters.values.get("book") ?? [];
    const [id] = Site.recall("search-book");
    const options = books.map(({ label, value }) => new Option(label, value, false, value === id));
    const menu = Site.element("select", "", new Option("Every book", ""), ...options);
    menu.name = "search-book";
    menu.onchange = () => {
      SearchBook.choose(menu.value);
      changed();
    };
    return books.length ? [Site.element("label", "search-book", "Search in ", menu)] : [];
  }
}
