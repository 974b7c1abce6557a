/** Builds the elements that show an answer. A book's words only ever become text nodes. */
class SearchHits {
  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  static element(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  /** @param {Marked} marked */
  static highlighted({ text, marks }) {
    const parts = marks.flatMap(([start, end], number) => [
      text.slice(number ? marks[number - 1][1] : 0, start),
      SearchHits.element("mark", "", text.slice(start, end)),
    ]);
    return [...parts, text.slice(marks.at(-1)?.[1] ?? 0)];
  }

  /**
   * One link for each hit. The first shows enough of its text to be the answer.
   * @param {SearchAnswer} answer
   * @param {string} root the address of the site's root
   */
  static links({ hits, reading }, root) {
    const { element, highlighted } = SearchHits;
    return hits.map(({ entry, anchor, term, start }, number) => {
      const end = start + reading.index.ranking.snippet * (number ? 1 : 4);
      const cut = end < entry.text.length;
      let snippet = entry.text.slice(start, end);
      if (cut) snippet = `${snippet.replace(/\s\S{0,30}$/, "").replace(/\p{Cs}$/u, "")} …`;
      if (!CloseReading.opensSentence(entry.text, start)) snippet = `… ${snippet}`;
      const title = term ? `${entry.title} › ${term}` : entry.title;
      const link = element(
        "a",
        "search-hit",
        element("span", "search-hit-title", ...highlighted(reading.marked(title))),
        " ",
        element("span", "search-hit-place", entry.place),
        " ",
        element("span", "search-hit-text", ...highlighted(reading.marked(snippet))),
      );
      link.href = new URL(anchor ? `${entry.url}#${anchor}` : entry.url, root).href;
      link.dataset.entry = entry.id;
      return link;
    });
  }

  /**
   * What the reader should know besides the hits.
   * @param {SearchAnswer} answer
   * @param {string} text
   */
  static remark({ hits, corrections }, text) {
    if (!hits.length) return `Nothing found for “${text.trim()}”. Try fewer or other words.`;
    return corrections.map(([typed, meant]) => `Showing “${meant}” for “${typed}”.`).join(" ");
  }
}
