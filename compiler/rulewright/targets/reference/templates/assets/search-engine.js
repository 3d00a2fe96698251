// Finds entries by the words of their names, aliases and text. It touches no page.
"use strict";

/* exported SearchEngine */
class SearchEngine {
  /** @type {["name" | "aliases" | "kind" | "figures" | "text", number][]} */
  static WEIGHTS = [["name", 12], ["aliases", 10], ["kind", 2], ["figures", 1.2], ["text", 1]];
  static IS_ENGLISH = /^en\b/.test(Labels.language.code);
  static IS_GERMAN = /^de\b/.test(Labels.language.code);
  /** Other languages than English lose the longest of these, as plurals and cases often do. */
  static ENDINGS = SearchEngine.words(Labels.text("endings that search ignores|s")).sort(
    (a, b) => b.length - a.length,
  );
  /** As stems, because typed words are compared as stems. */
  static SMALL_WORDS = new Set(
    SearchEngine.stems(Labels.text("words that search ignores|a an and for how in is of the to")),
  );

  /**
   * The form in which words are compared: "Armours" and "armor" are the same.
   * @param {string} word Already folded.
   */
  static stem(word) {
    if (word.length < 4) return word;
    if (!SearchEngine.IS_ENGLISH) {
      const ending = SearchEngine.ENDINGS.find((each) => word.endsWith(each) && word.length > each.length + 2);
      return ending ? word.slice(0, -ending.length) : word;
    }
    const singular = word.replace(/ies$/, "y").replace(/([^su])s$/, "$1");
    return singular.replace(/(...)our/, "$1or").replace(/(...)ence$/, "$1ense");
  }

  /** @param {string} text */
  static words(text) {
    const folded = Rulewright.fold(text);
    // Without its umlaut, "Öl" is typed as "Oel".
    const letters = SearchEngine.IS_GERMAN ? folded.replace(/([aou])e/g, "$1") : folded;
    // "GM's" is one word, and "l'arme" is two.
    return letters.replaceAll("'", SearchEngine.IS_ENGLISH ? "" : " ").match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  /** @param {string} text */
  static stems(text) {
    return SearchEngine.words(text).map(SearchEngine.stem);
  }

  /**
   * Whether `typed` is within `allowed` edits of a start of `word`; a swap is one edit.
   * @param {string} typed
   * @param {string} word
   * @param {number} allowed
   */
  static resembles(typed, word, allowed) {
    // One of the first two letters survives any single slip, which rules out most words at once.
    const start = word.slice(0, 2);
    if (!start.includes(typed[0]) && !start.includes(typed[1])) return false;
    if (word.length < typed.length - allowed) return false;
    const width = Math.min(word.length, typed.length + allowed);
    /** @type {number[]} */
    let before = [];
    let row = Array.from({ length: width + 1 }, (_, j) => j);
    for (let i = 1; i <= typed.length; i++) {
      const current = [i];
      for (let j = 1; j <= width; j++) {
        const change = row[j - 1] + (typed[i - 1] === word[j - 1] ? 0 : 1);
        current[j] = Math.min(row[j] + 1, current[j - 1] + 1, change);
        if (i > 1 && j > 1 && typed[i - 1] === word[j - 2] && typed[i - 2] === word[j - 1]) {
          current[j] = Math.min(current[j], before[j - 2] + 1);
        }
      }
      if (Math.min(...current) > allowed) return false;
      [before, row] = [row, current];
    }
    return true;
  }

  /** @param {string[][]} index */
  constructor(index) {
    /**
     * For each stem, the records that hold it and its weight in each, side by side.
     * @type {Map<string, number[]>}
     */
    this.postings = new Map();
    // A large index repeats its words, so each is stemmed only once.
    const stems = /** @type {Map<string, string>} */ (new Map());
    /** @type {SearchRecord[]} */
    this.records = index.map(([name, kind, href, aliases, figures, text, mark], number) => {
      // The letter for a rating, as in "Vicious X", is no part of what people type.
      const bare = name.replace(/ ([A-Z]|\([A-Z](, [A-Z])*\))$/, "");
      const names = [bare, ...(aliases ? aliases.split(", ") : [])];
      const spellings = names.map((each) => SearchEngine.stems(each).join(""));
      const record = { name, kind, href, aliases, figures, text, mark, spellings };
      for (const whole of spellings) this.post(whole, number, 10);
      for (const [part, weight] of SearchEngine.WEIGHTS) {
        for (const word of SearchEngine.words(record[part])) {
          const stem = stems.get(word) ?? SearchEngine.stem(word);
          stems.set(word, stem);
          this.post(stem, number, weight);
        }
      }
      return record;
    });
  }

  /**
   * @param {string} stem
   * @param {number} number
   * @param {number} weight
   */
  post(stem, number, weight) {
    const list = this.postings.get(stem);
    if (!list) this.postings.set(stem, [number, weight]);
    else if (list[list.length - 2] !== number) list.push(number, weight);
    else list[list.length - 1] = Math.max(list[list.length - 1], weight);
  }

  /**
   * The indexed stems that a typed one may mean, each with how good a match it is.
   * @param {string} typed
   * @param {boolean} isLoose Allow more slips, even in a word that the index has.
   */
  matches(typed, isLoose) {
    /** @type {Map<string, number>} */
    const found = new Map();
    const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(typed);
    const mayBeSlip = typed.length > 3 && !/\d/.test(typed) && (isLoose || !this.postings.has(typed));
    const allowed = typed.length < (isLoose ? 6 : 8) ? 1 : 2;
    for (const stem of this.postings.keys()) {
      if (stem.startsWith(typed)) found.set(stem, stem === typed ? 1 : 0.75);
      else if ((unspaced || typed.length > 2) && stem.includes(typed)) found.set(stem, 0.3);
      else if (mayBeSlip && SearchEngine.resembles(typed, stem, allowed)) {
        found.set(stem, 0.45 - Math.min(Math.abs(stem.length - typed.length), 8) / 40);
      }
    }
    return found;
  }

  /**
   * The best `most` records. If none has every word, those that come closest.
   * @param {string} query
   * @param {number} most
   * @returns {SearchResult}
   */
  search(query, most) {
    const typed = SearchEngine.words(query)
      .flatMap((word) => {
        // "vicious2" is "vicious 2", unless a name is spelt that way.
        const glued = this.postings.has(word) ? null : word.match(/^(\p{L}{3,})(\d+)$/u);
        return glued ? glued.slice(1) : [word];
      })
      .slice(0, 8)
      .map(SearchEngine.stem);
    // A number is usually a rating, which the rule's own entry does not hold.
    const rating = typed.find((word, index) => index && /^\d+$/.test(word));
    const named = typed.filter((word) => !/^\d+$/.test(word));
    const important = named.filter((word) => !SearchEngine.SMALL_WORDS.has(word));
    const required = [important, named, typed].find((words) => words.length) ?? [];
    const exact = this.rank(typed, required, false);
    const { scores, matched, isPartial } = exact.isPartial ? this.rank(typed, required, true) : exact;
    const records = scores.slice(0, most).map(([, number]) => this.records[number]);
    return { records, count: scores.length, matched, rating, isPartial };
  }

  /**
   * Score the records that hold the most of the required words, best first.
   * @param {string[]} typed
   * @param {string[]} required
   * @param {boolean} isLoose
   */
  rank(typed, required, isLoose) {
    const totals = new Float32Array(this.records.length);
    const hits = new Uint8Array(this.records.length);
    /** @type {Set<string>} */
    const matched = new Set();
    for (const word of typed) {
      const counts = required.includes(word);
      const best = new Float32Array(this.records.length);
      for (const [stem, quality] of this.matches(word, isLoose)) {
        if (!counts && stem !== word && SearchEngine.SMALL_WORDS.has(word)) continue;
        if (counts || !SearchEngine.SMALL_WORDS.has(word)) matched.add(stem);
        const list = this.postings.get(stem) ?? [];
        for (let i = 0; i < list.length; i += 2) {
          best[list[i]] = Math.max(best[list[i]], list[i + 1] * quality);
        }
      }
      best.forEach((score, number) => {
        // A rating or a small word only breaks ties.
        totals[number] += counts ? score : score / 8;
        if (score && counts) hits[number]++;
      });
    }
    const needed = hits.reduce((a, b) => Math.max(a, b), 1);
    const [whole, bare] = [typed.join(""), typed.filter((word) => !/^\d+$/.test(word)).join("")];
    /** @type {[number, number][]} */
    const scores = [];
    const rated = /^\d+$/.test(typed[1]) && new RegExp(`${typed[0]}\\p{L}* ${typed[1]}\\b`, "iu");
    this.records.forEach(({ spellings, name, href, figures, text }, number) => {
      if (hits[number] < needed) return;
      const exact = spellings.includes(whole) ? 40 : spellings.includes(bare) ? 9 : 0;
      const leads = spellings[0].startsWith(whole) ? 3 : 0;
      const isEntry = href.includes("#") && !href.includes("#on-") ? 0.5 : 0;
      const hasRating = rated && rated.test(`${figures} ${text}`) ? 2 : 0;
      scores.push([totals[number] + exact + leads + isEntry + hasRating - name.length / 100, number]);
    });
    scores.sort((a, b) => b[0] - a[0] || a[1] - b[1]);
    return { scores, matched, isPartial: !scores.length || needed < required.length };
  }
}
