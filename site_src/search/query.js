/**
 * One thing that a typed word may stand for: all of `stems`, at `factor` of full value.
 * @typedef {{stems: string[], factor: number}} Meaning
 *
 * @typedef {object} Slot A word of the query, with all that it may stand for.
 * @property {string} word
 * @property {number} position among the query's words, filler included
 * @property {Meaning[]} meanings
 * @property {number} unfinished the value of a word that starts with this one
 * @property {string} [correction]
 */

/** What the reader typed, and what it may mean in these books. */
class SearchQuery {
  /**
   * @param {SearchIndex} index
   * @param {string} text
   */
  constructor(index, text) {
    this.index = index;
    this.words = index.words.of(text).slice(0, index.ranking.longest_query);
    this.stillTyping = !/[\s?"“”»]$/.test(text);
    const quoted = [...text.matchAll(/["“”«]([^"“”»]+)["“”»]/g)];
    this.phrases = quoted.map((match) => index.words.of(match[1])).filter((each) => each.length);
    this.exact = new Set(this.phrases.flat());
  }

  /** @returns {Promise<Slot[]>} */
  slots() {
    const all = this.words.map((word, position) => ({ word, position }));
    const chief = all.filter(({ word }) => this.exact.has(word) || !this.index.filler.has(word));
    return Promise.all((chief.length ? chief : all).map(({ position }) => this.slot(position)));
  }

  /** @param {number} position */
  async slot(position) {
    const { index } = this;
    const word = this.words[position];
    const known = await index.row("words", word);
    /** @type {Slot} */
    const slot = { word, position, meanings: [], unfinished: 0 };
    if (known) slot.meanings.push({ stems: [known[1]], factor: 1 });
    if (this.exact.has(word)) return slot;
    const [others, inflected, completions] = await Promise.all([
      this.otherWords(position),
      known ? [] : this.inflections(word),
      this.stillTyping && position === this.words.length - 1 ? this.completions(word) : [],
    ]);
    slot.meanings.push(...others, ...inflected);
    if (completions.length) {
      const factor = slot.meanings.length ? index.ranking.longer_word : index.ranking.completion;
      slot.meanings.push(...completions.map(([, stem]) => ({ stems: [stem], factor })));
      slot.unfinished = factor;
    }
    if (!slot.meanings.length) await this.correct(slot);
    return slot;
  }

  /**
   * Jargon, initials, and words typed together that the book keeps apart, or the reverse.
   * @param {number} position
   */
  async otherWords(position) {
    const { index, words } = this;
    const meant = index.manifest.language.jargon
      .filter(([said]) => this.says(said.split(" "), position))
      .map(([, stems]) => stems);
    const pairs = [position - 1, position].filter((at) => at >= 0 && at + 1 < words.length);
    const joinable = pairs.filter(
      (at) => !words.slice(at, at + 2).some((w) => index.filler.has(w)),
    );
    const [short, ...joined] = await Promise.all([
      index.row("stems", `=${words[position]}`),
      ...joinable.map((at) => index.row("words", words[at] + words[at + 1])),
    ]);
    if (short) meant.push([short[0]]);
    for (const row of joined) if (row) meant.push([row[1]]);
    return meant.map((stems) => ({ stems, factor: index.ranking.jargon }));
  }

  /**
   * @param {string[]} saying
   * @param {number} position
   */
  says(saying, position) {
    return saying.some((_, skip) =>
      saying.every((w, at) => w === this.words[position - skip + at]),
    );
  }

  /** @param {string} word one that no book holds, though its stem may be there */
  async inflections(word) {
    const { index } = this;
    const guesses = index.manifest.language.endings
      .filter(([ending]) => word.endsWith(ending) && word.length - ending.length > 2)
      .map(([ending, stemEnding]) => word.slice(0, -ending.length) + stemEnding);
    const undoubled = [word, ...guesses].flatMap((guess) => [
      guess,
      guess.replace(/(\D)\1$/, "$1"),
    ]);
    const rows = await Promise.all([...new Set(undoubled)].map((stem) => index.row("stems", stem)));
    return rows.flatMap((row) => (row ? [{ stems: [row[0]], factor: 1 }] : []));
  }

  /** @param {string} word */
  async completions(word) {
    if (/^\d+$/.test(word)) return [];
    const rows = (await this.index.wordsStarting(word)).filter((row) => row[0] !== word);
    rows.sort((a, b) => b[2] - a[2] || a[0].length - b[0].length);
    return rows.slice(0, this.index.ranking.guesses);
  }

  /** @param {Slot} slot */
  async correct(slot) {
    const { word } = slot;
    const { one_typo_from, two_typos_from, guesses, typo } = this.index.ranking;
    if (word.length < one_typo_from || /\d/.test(word)) return;
    // A second slip is looked for only after a right first letter, which keeps the scan short.
    const limit = word.length < two_typos_from ? 1 : 2;
    /** @type {{row: WordRow, slips: number}[]} */
    const near = [];
    for (const row of await this.index.wordsStarting("")) {
      const slips = SearchWords.slips(word, row[0], row[0][0] === word[0] ? limit : 1);
      if (slips < Infinity) near.push({ row, slips });
    }
    near.sort((a, b) => a.slips - b.slips || b.row[2] - a.row[2]);
    slot.correction = near[0]?.row[0];
    for (const { row, slips } of near.slice(0, guesses)) {
      slot.meanings.push({ stems: [row[1]], factor: typo ** slips });
    }
  }
}
