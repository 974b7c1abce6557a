/**
 * @typedef {{word: string, accent: string, letters: Record<string, string>}} Spelling
 * @typedef {{word: string, start: number, end: number}} LocatedWord
 */

/** Cuts text into words, by the patterns that the index was built with. */
class SearchWords {
  /** @param {Spelling} spelling */
  constructor({ word, accent, letters }) {
    this.word = new RegExp(word, "gu");
    this.accent = new RegExp(accent, "gu");
    this.letters = letters;
  }

  /** @param {string} word */
  plain(word) {
    if (/^\w+$/.test(word)) return word.toLowerCase();
    const bare = word.normalize("NFKD").toLowerCase().replace(this.accent, "").normalize("NFC");
    return bare.replace(/[^a-z]/g, (letter) => this.letters[letter] ?? letter);
  }

  /** @param {string} text */
  located(text) {
    /** @type {LocatedWord[]} */
    const found = [];
    for (const match of text.matchAll(this.word)) {
      const [first, start, more] = [match[0], match.index, match[2] ?? match[4]];
      for (const typed of more ? [first, first + more] : [first]) {
        const word = this.plain(typed);
        if (word) found.push({ word, start, end: start + typed.length });
      }
    }
    return found;
  }

  /** @param {string} text */
  of(text) {
    return this.located(text).map(({ word }) => word);
  }

  /**
   * Count the slips between two words, a swap of neighbours being one. Gives up past `limit`.
   * @param {string} a
   * @param {string} b
   * @param {number} limit
   * @returns {number}
   */
  static slips(a, b, limit) {
    if (Math.abs(a.length - b.length) > limit) return Infinity;
    let same = 0;
    while (same < a.length && a[same] === b[same]) same++;
    if (same === a.length || same === b.length) return Math.abs(a.length - b.length);
    if (!limit) return Infinity;
    /** @type {(fromA: number, fromB: number) => number} */
    const rest = (fromA, fromB) =>
      SearchWords.slips(a.slice(same + fromA), b.slice(same + fromB), limit - 1);
    const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
    return 1 + Math.min(rest(1, 1), rest(1, 0), rest(0, 1), swapped ? rest(2, 2) : Infinity);
  }
}
