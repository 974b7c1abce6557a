/**
 * A slot of the query, once looked up.
 * @typedef {object} Sought
 * @property {Slot} slot
 * @property {number} share of the whole query, by rarity
 * @property {Map<string, [factor: number, part: number]>} forms
 *   words that match, their value, and how much of the slot each one fills
 *
 * @typedef {{sought: Sought, factor: number, part: number}} WordMatch
 * @typedef {{text: string, marks: [start: number, end: number][]}} Marked
 */

/** Reads an entry's names and text for the query: what the postings alone cannot tell. */
class CloseReading {
  /**
   * @param {SearchQuery} query
   * @param {Sought[]} sought
   */
  constructor(query, sought) {
    this.query = query;
    this.index = query.index;
    this.sought = sought;
    /** @type {Map<string, WordMatch[]>} */
    this.seen = new Map();
  }

  /** @param {string} word */
  matches(word) {
    let found = this.seen.get(word);
    if (!found) {
      found = this.sought.flatMap((sought) => {
        const { unfinished, word: typed } = sought.slot;
        const [factor, part] = sought.forms.get(word) ?? [
          word.startsWith(typed) ? unfinished : 0,
          1,
        ];
        return factor ? [{ sought, factor, part }] : [];
      });
      this.seen.set(word, found);
    }
    return found;
  }

  /**
   * How much of the query these words hold, from 0 to 1.
   * @param {string[]} words
   */
  coverage(words) {
    /** @type {Map<Sought, {factor: number, part: number}>} */
    const filled = new Map();
    for (const word of new Set(words)) {
      for (const { sought, factor, part } of this.matches(word)) {
        const before = filled.get(sought) ?? { factor: 0, part: 0 };
        filled.set(sought, { factor: Math.max(factor, before.factor), part: part + before.part });
      }
    }
    let total = 0;
    for (const [{ share }, { factor, part }] of filled) total += share * factor * Math.min(part, 1);
    return total;
  }

  /**
   * The name that the query is closest to being, whole.
   * @param {SearchName[]} names
   */
  bestName(names) {
    let best = { value: 0, anchor: "", label: "" };
    for (const [label, weight, anchor] of names) {
      const words = this.index.words.of(label);
      const matched = words.filter((word) => this.matches(word).length);
      if (!matched.length) continue;
      const missed = words.filter((w) => !this.matches(w).length && !this.index.filler.has(w));
      const value =
        (weight * this.coverage(matched) ** 2 * matched.length) / (matched.length + missed.length);
      if (value > best.value) best = { value, anchor, label };
    }
    return best;
  }

  /**
   * The stretch of text that holds most of the query, in its order.
   * @param {string} text
   */
  bestPassage(text) {
    const located = this.index.words.located(text);
    const { window, passage, word_order, opening } = this.index.ranking;
    const found = located.flatMap(({ word }, at) =>
      this.matches(word).length ? [{ word, at }] : [],
    );
    let best = { value: 0, start: 0 };
    for (const [number, { at }] of found.entries()) {
      const near = found.slice(number, number + window).filter((each) => each.at < at + window);
      const coverage = this.coverage(near.map(({ word }) => word));
      const { start } = located[at];
      const opens = Number(CloseReading.opensSentence(text, start));
      const value = (passage + word_order * this.order(near) + opening * opens) * coverage ** 2;
      if (value > best.value) best = { value, start };
    }
    return best;
  }

  /**
   * The share of the query's neighbouring words that stand as close here, in the same order.
   * @param {{word: string, at: number}[]} near
   */
  order(near) {
    /** @type {(word: string, sought: Sought) => boolean} */
    const fills = (word, sought) => this.matches(word).some((match) => match.sought === sought);
    const kept = this.sought.slice(1).filter((second, number) => {
      const first = this.sought[number];
      const gap = second.slot.position - first.slot.position;
      const firsts = near.filter(({ word }) => fills(word, first));
      return near.some(
        ({ word, at }) =>
          fills(word, second) && firsts.some((one) => one.at < at && at <= one.at + gap),
      );
    });
    return kept.length / Math.max(this.sought.length - 1, 1);
  }

  /** @param {SearchDocument} entry */
  holdsPhrases({ title, names, text }) {
    const { phrases } = this.query;
    if (!phrases.length) return true;
    const texts = [title, text, ...names.map(([label]) => label)];
    const whole = ` ${texts.map((each) => this.index.words.of(each).join(" ")).join(" | ")} `;
    return phrases.every((phrase) => whole.includes(` ${phrase.join(" ")} `));
  }

  /**
   * Where a snippet starts so as to show the text at `offset`: at its sentence, if that is near.
   * @param {string} text
   * @param {number} offset
   */
  snippetStart(text, offset) {
    const earliest = Math.max(offset - Math.floor(this.index.ranking.snippet / 4), 0);
    for (let at = offset; at >= earliest; at--) if (CloseReading.opensSentence(text, at)) return at;
    return earliest + text.slice(earliest, offset).indexOf(" ") + 1;
  }

  /**
   * @param {string} text
   * @param {number} offset
   */
  static opensSentence(text, offset) {
    return !offset || [". ", "! ", "? ", "\n", "。"].some((end) => text.endsWith(end, offset));
  }

  /**
   * Where a term is defined: at the start of a line, or else at its first mention.
   * @param {string} text
   * @param {string} term
   */
  static placeOfTerm(text, term) {
    const atLineStart = `\n${text}`.indexOf(`\n${term}`);
    return atLineStart >= 0 ? atLineStart : Math.max(text.indexOf(term), 0);
  }

  /**
   * @param {string} text
   * @returns {Marked}
   */
  marked(text) {
    /** @type {Marked["marks"]} */
    const marks = [];
    for (const { word, start, end } of this.index.words.located(text)) {
      if (!this.matches(word).length) continue;
      const last = marks.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else marks.push([start, end]);
    }
    return { text, marks };
  }
}
