// Finds entries by the words of their names, aliases and text. It touches no page.
"use strict";

Rulewright.SearchEngine = class {
  static WEIGHTS = { name: 12, aliases: 10, kind: 2, figures: 1.2, text: 1 };

  static words(text) {
    return Rulewright.fold(text).replaceAll("'", "").match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  /** Whether `typed` is within `allowed` edits of a start of `word`; a swap is one edit. */
  static resembles(typed, word, allowed) {
    if (word.length < typed.length - allowed) return false;
    const width = Math.min(word.length, typed.length + allowed);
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

  constructor(index) {
    const { words, WEIGHTS } = this.constructor;
    /** For each word, the records that hold it and its weight in each, side by side. */
    this.postings = new Map();
    this.records = index.map(([name, kind, href, aliases, figures, text], number) => {
      const record = { name, kind, href, aliases, figures, text };
      // A stand-in for a rating, as in "Vicious X", is no part of what people type.
      const names = [name.replace(/ ([A-Z]|\([A-Z](, [A-Z])*\))$/, ""), ...(aliases ? aliases.split(", ") : [])];
      record.spellings = names.map((each) => words(each).join(""));
      for (const whole of record.spellings) this.post(whole, number, WEIGHTS.aliases);
      for (const part in WEIGHTS) {
        for (const word of words(record[part])) this.post(word, number, WEIGHTS[part]);
      }
      return record;
    });
  }

  post(word, number, weight) {
    const list = this.postings.get(word);
    if (!list) this.postings.set(word, [number, weight]);
    else if (list.at(-2) !== number) list.push(number, weight);
    else list[list.length - 1] = Math.max(list.at(-1), weight);
  }

  /** The indexed words that a typed one may mean, each with how good a match it is. */
  matches(typed) {
    const found = new Map();
    const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(typed);
    const allowed = typed.length < 4 || /\d/.test(typed) ? 0 : typed.length < 8 ? 1 : 2;
    const known = this.postings.has(typed);
    for (const word of this.postings.keys()) {
      if (word.startsWith(typed)) found.set(word, word === typed ? 1 : 0.75);
      else if ((unspaced || typed.length > 2) && word.includes(typed)) found.set(word, 0.3);
      else if (allowed && !known && this.resembles(typed, word, allowed)) {
        found.set(word, 0.45 - Math.min(Math.abs(word.length - typed.length), 8) / 40);
      }
    }
    return found;
  }

  resembles(typed, word, allowed) {
    // One of the first two letters survives any single slip, which rules out most words at once.
    const start = word.slice(0, 2);
    if (!start.includes(typed[0]) && !start.includes(typed[1])) return false;
    return this.constructor.resembles(typed, word, allowed);
  }

  /** The best `most` records, how many there are in all, and the words that were matched. */
  search(query, most) {
    const typed = this.constructor.words(query).slice(0, 8);
    // A number is usually a rating, which the rule's own entry does not hold.
    const required = typed.filter((word) => !/^\d+$/.test(word));
    const totals = new Float32Array(this.records.length);
    const hits = new Uint8Array(this.records.length);
    const matched = new Set();
    for (const word of typed) {
      const best = new Float32Array(this.records.length);
      for (const [match, quality] of this.matches(word)) {
        matched.add(match);
        const list = this.postings.get(match);
        for (let i = 0; i < list.length; i += 2) {
          best[list[i]] = Math.max(best[list[i]], list[i + 1] * quality);
        }
      }
      const counts = !required.length || required.includes(word);
      best.forEach((score, number) => {
        totals[number] += score;
        if (score && counts) hits[number]++;
      });
    }
    const needed = required.length || typed.length || 1;
    const [whole, bare] = [typed.join(""), required.join("")];
    const found = [];
    this.records.forEach((record, number) => {
      if (hits[number] < needed) return;
      const { spellings, name } = record;
      const exact = spellings.includes(whole) ? 40 : spellings.includes(bare) ? 9 : 0;
      const leads = spellings[0].startsWith(whole) ? 3 : 0;
      const isEntry = record.href.includes("#") && !record.href.includes("#on-") ? 0.5 : 0;
      found.push([totals[number] + exact + leads + isEntry - name.length / 100, number]);
    });
    found.sort((a, b) => b[0] - a[0] || a[1] - b[1]);
    const records = found.slice(0, most).map(([, number]) => this.records[number]);
    return { records, count: found.length, matched };
  }
};
