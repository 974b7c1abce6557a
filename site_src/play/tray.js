/** Makes the dice in a page's text into buttons, and shows their rolls. */
class Tray {
  static longestLog = 6;
  static log = Object.assign(Site.element("ol", ""), { ariaLive: "polite" });
  static again = Site.element("div", "tools");
  static frame = Site.element("section", "tray md-typeset", Tray.log, Tray.again);

  /** @param {Element} root */
  static enliven(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    for (const text of texts) {
      if (text.parentElement?.closest("a, button, pre, summary, label, textarea")) continue;
      for (const { 0: notation, index } of [...text.data.matchAll(Dice.inText)].reverse()) {
        const own = text.splitText(index);
        own.splitText(notation.length);
        const button = Site.button(notation, () => Tray.roll(button, "normal"), "roll");
        const row = text.parentElement?.closest(".results div");
        const name = row ? text.data.split("\n").at(-1)?.trim() || row.firstChild?.textContent : "";
        button.ariaLabel = `${name} ${notation}`.trim();
        own.replaceWith(Object.assign(button, { title: "Roll" }));
      }
    }
  }

  /** @param {HTMLElement} button @param {RollMode} mode */
  static roll(button, mode) {
    const notation = button.textContent ?? "";
    const header = button.closest("th, thead td");
    const line = Site.element(
      "li",
      "",
      `${button.ariaLabel}${mode === "normal" ? "" : `, ${mode}`}: `,
    );
    try {
      const terms = Dice.parse(header ? Tray.digitByDigit(notation, header) : notation);
      const { rolled, total } = Dice.roll(Dice.inMode(terms, mode));
      line.append(...rolled.flatMap(Tray.arithmetic), " = ", Site.element("b", "", `${total}`));
      const isTest = terms[0].high === 20 && terms[0].kept === 1 && !header;
      const natural = rolled[0].faces[rolled[0].counted.indexOf(true)];
      if (isTest && [1, 20].includes(natural)) line.append(` Natural ${natural}!`);
      if (header) line.append(Tray.markRow(header, total, terms[0].high));
      Tray.offer(button, header ? [] : isTest ? ["advantage", "disadvantage"] : ["critical"]);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      line.append(`cannot be rolled: ${error.message}.`);
      Tray.offer(button, []);
    }
    Tray.log.append(line);
    if (Tray.log.children.length > Tray.longestLog) Tray.log.firstChild?.remove();
    Tray.log.scrollTop = Tray.log.scrollHeight;
  }

  /**
   * A d66 or d666 table takes a die for each digit, unless its rows start at 1.
   * @param {string} notation @param {Element} header
   */
  static digitByDigit(notation, header) {
    const [, digits, sides] = /^1?d(([468])\2{1,2})$/i.exec(notation) ?? [];
    const first = header.closest("table")?.rows[1]?.cells[0]?.textContent ?? "";
    if (!digits || Tray.covers(first, 1, Number(digits))) return notation;
    const places = [...digits].map((_, at) => 10 ** (digits.length - 1 - at));
    return places.map((place) => `d${sides}${place > 1 ? ` x ${place}` : ""}`).join(" + ");
  }

  /** @param {RolledTerm} rolled @param {number} at */
  static arithmetic({ term, faces, counted }, at) {
    const shown = faces.flatMap((face, n) => [
      n ? ", " : "",
      Site.element(counted[n] ? "span" : "s", "", `${face}`),
    ]);
    const sign = term.sign < 0 ? " − " : at ? " + " : "";
    const value = term.low === term.high ? [`${term.low * term.kept}`] : ["[", ...shown, "]"];
    return [sign, ...value, term.factor === 1 ? "" : ` × ${term.factor}`];
  }

  /** The tray follows its die in the order of focus. @param {HTMLElement} button @param {RollMode[]} modes */
  static offer(button, modes) {
    const close = () => {
      Tray.frame.remove();
      button.focus();
    };
    if (Tray.frame.contains(document.activeElement)) return;
    const named = (/** @type {string} */ mode) => mode[0].toUpperCase() + mode.slice(1);
    Tray.again.replaceChildren(
      Site.button("Again", () => Tray.roll(button, "normal")),
      ...modes.map((mode) => Site.button(named(mode), () => Tray.roll(button, mode))),
      Site.button("Close", close),
    );
    Tray.frame.onkeydown = button.onkeydown = ({ key }) => (key === "Escape" ? close() : undefined);
    Tray.frame.ariaLabel = "Dice rolls";
    button.closest(".entry > *, .stats")?.after(Tray.frame);
  }

  /** Returns what the row says. @param {Element} header @param {number} total @param {number} sides */
  static markRow(header, total, sides) {
    const table = header.closest("table");
    const headers = [...(header.parentElement?.children ?? [])];
    const columns = [...headers.keys()].filter(
      (n) => headers[n].textContent === header.textContent,
    );
    table?.querySelectorAll(".rolled").forEach((cell) => cell.classList.remove("rolled"));
    for (const row of [...(table?.rows ?? [])].slice(1)) {
      const at = columns.findIndex((n) =>
        Tray.covers(row.cells[n]?.textContent ?? "", total, sides),
      );
      if (at < 0) continue;
      const cells = [...row.cells].slice(columns[at], columns[at + 1]);
      cells.forEach((cell) => cell.classList.add("rolled"));
      row.scrollIntoView({ block: "center" });
      return ` ${cells
        .slice(1)
        .map((cell) => cell.textContent)
        .join(" · ")}`;
    }
    return "";
  }

  /** @param {string} cell such as `3`, `2–5`, `96–00`, `1, 2`, `12+` or `3 or less` @param {number} total @param {number} sides */
  static covers(cell, total, sides) {
    const ranges = cell.matchAll(
      /(\d+)(?: ?(?:[-–—−]|to) ?(\d+))?(\+| or (?:more|higher))?( or (?:less|lower|fewer))?/g,
    );
    return [...ranges].some(([, first, last = first, orMore, orLess]) => {
      const high = Number(last) || sides; // "00" is the last face
      const low = Number(first) || (Number(last) ? 0 : sides);
      return (Boolean(orLess) || total >= low) && (Boolean(orMore) || total <= high);
    });
  }
}
document.querySelectorAll("#rb_text > .entry").forEach(Tray.enliven);
