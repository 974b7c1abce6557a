/** @typedef {{label: string, exact: string, keys: string[]}} SearchFilter */

/** Reads "1st level cleric concentration" or `level:1` as filters, by the index's list of phrases. */
class SearchFilters {
  static LONGEST_PHRASE = 5;

  /** @param {SearchIndex} index */
  constructor(index) {
    this.index = index;
    /** @type {Map<string, SearchFilter>} A phrase may mean several fields, as "cleric" does. */
    this.byPhrase = new Map();
    for (const [label, exact, phrases] of index.manifest.filters) {
      for (const phrase of phrases) {
        if (!this.byPhrase.has(phrase)) this.byPhrase.set(phrase, { label, exact, keys: [] });
        this.byPhrase.get(phrase)?.keys.push(`#${exact}`);
      }
    }
  }

  /**
   * One bare word such as "cleric" is a name. It takes two filters, or a phrase such as "level 3"
   * with nothing else, or a colon.
   * @param {string} text
   */
  read(text) {
    const words = this.index.words.of(text);
    /** @type {SearchFilter[]} */
    const filters = [];
    const rest = [];
    for (let at = 0; at < words.length;) {
      let length = Math.min(SearchFilters.LONGEST_PHRASE, words.length - at);
      const found = () => this.byPhrase.get(words.slice(at, at + length).join(" "));
      while (length && !found()) length--;
      const filter = found();
      if (filter) filters.push(filter);
      else rest.push(words[at]);
      at += length || 1;
    }
    const isExact = /\p{L}:\S/u.test(text);
    const others = rest.filter((word) => !this.index.filler.has(word));
    const isList =
      others.length < 2 &&
      rest.length < 3 &&
      (filters.length > 1 || (!rest.length && /\s\d|\d\w* /.test(text)));
    return {
      filters: /["“«]/.test(text) || !(isExact || isList) ? [] : filters,
      rest: others.join(" "),
      isExact,
    };
  }

  /** @param {SearchFilter[]} filters @returns {Promise<number[]>} the entries that pass them all */
  async passing(filters) {
    const { levels } = this.index.manifest;
    const each = await Promise.all(
      filters.map(async ({ keys }) => {
        const rows = await Promise.all(keys.map((key) => this.index.row("stems", key)));
        return new Set(
          rows.flatMap((row) => row?.[2] ?? []).map((posting) => Math.floor(posting / levels)),
        );
      }),
    );
    return [...each[0]]
      .filter((number) => each.every((set) => set.has(number)))
      .sort((a, b) => a - b);
  }
}
