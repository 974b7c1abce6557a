// Shows the briefing for the messages typed. The server works it out; this only displays it.
(() => {
  /**
   * @typedef {{id: string, title: string, priority: number | null, keyword: string,
   *   text?: string, cut?: string, reason?: string}} Fired
   * @typedef {{briefed: Fired[], dropped: Fired[], text: string,
   *   limits: {messages: number, entries: number, turn_characters: number}}} Briefing
   */
  const KEY = "rulebinder.chat";
  const form = /** @type {HTMLFormElement} */ (document.getElementById("rb_chat"));
  const typed = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("messages"));
  const book = /** @type {HTMLSelectElement} */ (form.elements.namedItem("book"));
  const status = /** @type {HTMLElement} */ (document.getElementById("rb_turn"));
  let latest = 0;

  /** @param {Fired} fired */
  function show({ id, title, priority, keyword, text, cut, reason }) {
    const { element } = Site;
    const why = element("small", "", ` priority ${priority ?? "missing"}, on “${keyword}”`);
    const lost = cut ? [element("mark", "", "cut here"), element("del", "", cut)] : [];
    const body = reason
      ? element("p", "", `Dropped: ${reason}.`)
      : element("p", "sent", text ?? "", ...lost);
    return element(
      "section",
      reason ? "dropped" : "briefed",
      element("h2", "", Site.link(id, title), why),
      body,
    );
  }

  async function ask() {
    const request = ++latest;
    // Saving a book reloads the page, and the point is to see what the edit did to this chat.
    sessionStorage.setItem(KEY, JSON.stringify([typed.value, book.value]));
    const messages = typed.value.split("\n").filter((line) => line.trim());
    const body = JSON.stringify({ messages, book: book.value });
    const response = await fetch("briefing", { method: "POST", body }).catch(() => null);
    /** @type {Briefing | null} */
    const briefing = response?.ok ? await response.json() : null;
    if (request !== latest) return;
    const fired = briefing ? [...briefing.briefed, ...briefing.dropped] : [];
    document.getElementById("rb_briefing")?.replaceChildren(...fired.map(show));
    status.textContent = briefing
      ? `${briefing.briefed.length} of ${briefing.limits.entries} entries and ` +
        `${[...briefing.text].length} of ${briefing.limits.turn_characters} characters, ` +
        `from the last ${briefing.limits.messages} messages.`
      : "The server did not answer. Is rulebinder serve still running?";
  }

  const saved = sessionStorage.getItem(KEY);
  // The form can be typed in before this script has loaded.
  if (saved && !typed.value) [typed.value, book.value] = JSON.parse(saved);
  form.addEventListener("input", ask);
  ask();
})();
