/**
 * @typedef {{name: string, kind: "number" | "word" | "text"}} StatusSlot
 * @typedef {{parts: (string | StatusSlot)[], optional: boolean}} StatusRun
 * @typedef {{name: string, label: string, shape: string, runs: StatusRun[], separator: string,
 *   links: string}} StatusField
 * @typedef {Record<string, Record<string, string>[]>} StatusState Each field's items, by slot.
 */

/** Reads and writes a status line, in the grammar that a book declares. */
class Status {
  static slots = {
    number: String.raw`-?\d+(?:,\d{3})*`,
    word: String.raw`\d*[^\s\d]+`,
    text: String.raw`\d*[^\s\d].{0,200}?`,
  };

  /** @param {StatusField[]} fields */
  constructor(fields) {
    this.fields = fields;
  }

  /** The last status line in `text`, without its brackets. @param {string} text */
  lastLine(text) {
    const isBare = !/[[\n]/.test(text.trim());
    const found = [...(isBare ? `[${text.trim()}]` : text).matchAll(/\[([^[\]\n]*)(\]?)(\(?)/g)];
    const lines = found.filter(([, , , link]) => !link);
    const last =
      lines.findLast(([, line]) => line.split("|").some((part) => this.isField(part.trim()))) ??
      lines.findLast(([, line]) => line.includes("|"));
    if (last && !last[2]) throw new SyntaxError("The last status line is cut off before its ].");
    return last?.[1];
  }

  /** The fields that `text` states. A malformed one throws a SyntaxError.
   * @param {string} text @returns {StatusState} */
  read(text) {
    const line = this.lastLine(text);
    if (line === undefined) throw new SyntaxError("There is no status line in that text.");
    const parts = line.split("|").map((part) => part.trim().replace(/\s+/g, " "));
    return Object.fromEntries(parts.flatMap((part, at) => (part ? [this.field(part, at)] : [])));
  }

  /** A bare name could be anything in brackets, so the first field does not count.
   * @param {string} part */
  isField(part) {
    const shaped = this.fields.slice(1).filter(({ label }) => !label);
    return Boolean(this.labelled(part)) || shaped.some((field) => Status.pattern(field).test(part));
  }

  /** @param {string} part */
  labelled(part) {
    const [first] = part.toLowerCase().split(/[ :\d]/);
    return this.fields.find(({ label }) => label && label.toLowerCase() === first);
  }

  /** A field with no label is known by its shape; the first, by standing first.
   * @param {string} part @param {number} at @returns {[string, Record<string, string>[]]} */
  field(part, at) {
    const named = this.labelled(part);
    const unlabelled = this.fields
      .filter(({ label }, n) => !label && (n || (!at && !/\d\/\d/.test(part))))
      .reverse();
    for (const field of named ? [named] : unlabelled) {
      const value = part.slice(field.label.length).replace(/^:? ?/, "");
      const items = (field.separator ? value.split(Status.gap(field.separator)) : [value]).map(
        (item) => Status.pattern(field).exec(item)?.groups,
      );
      if (items.every((item) => item !== undefined)) return [field.name, items];
    }
    const wanted = named
      ? `${named.name} should be ${named.label} ${named.shape}`
      : "No field looks like this";
    throw new SyntaxError(`${wanted}: “${part}”.`);
  }

  /** @param {string} separator */
  static gap(separator) {
    return separator.trim() ? new RegExp(` ?${Status.literal(separator.trim())} ?`) : " ";
  }

  /** @param {string} text */
  static literal(text) {
    return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  }

  /** @param {StatusField} field */
  static pattern({ runs }) {
    const source = (/** @type {string | StatusSlot} */ part) => {
      if (part === " ") return " "; // it alone parts two slots
      if (typeof part === "string")
        return ` ?${Status.literal(part.trim()).replaceAll(" ", " ?")} ?`;
      return `(?<${part.name}>${Status.slots[part.kind]})`;
    };
    const whole = runs.map(
      (run) => `(?:${run.parts.map(source).join("")})${run.optional ? "?" : ""}`,
    );
    return new RegExp(`^${whole.join("")}$`, "i");
  }

  /** @param {StatusState} state */
  write(state) {
    const stated = this.fields.filter(({ name }) => Object.hasOwn(state, name));
    const parts = stated.map((field) => {
      const items = state[field.name].map((item) =>
        Status.parts(field, item)
          .map((x) => (typeof x === "string" ? x : item[x.name]))
          .join(""),
      );
      return `${field.label} ${items.join(field.separator)}`.trim();
    });
    return `[${parts.join(" | ")}]`;
  }

  /** The text and slots that `item` fills. @param {StatusField} field @param {Record<string, string>} item */
  static parts({ runs }, item) {
    const isFilled = (/** @type {string | StatusSlot} */ x) =>
      typeof x === "string" || item[x.name];
    return runs
      .filter((run) => !run.optional || run.parts.every(isFilled))
      .flatMap((run) => run.parts);
  }
}
