// What the reference's scripts share with each other, and the data that the compiler gives them.

/** The global `Rulewright`, which site.js defines and other scripts add to. */
interface Shared {
  /** The form in which spellings are compared: no case, no accents. */
  fold(text: string): string;
  /** The JSON in a script element, or null. */
  embedded(id: string): any;
  all(selector: string, within?: ParentNode): HTMLElement[];
  /** The element around an event's target that matches, if any. */
  closest(event: Event, selector: string): HTMLElement | null;
  /** Replace the address's query by the values that are not empty. */
  keepInAddress(values: string[][]): void;
  /** An element's text, folded, with a space between its parts. */
  wordsIn(element: Element): string;
  searchIndex?: string[][];
  rows?: Row[];
  previews?: [string, string][];
}

type SortKey = [number, string];

/** A row of a kind's table, as content/listing.py writes it and listing.js completes it. */
interface Row {
  anchors: string[];
  page: string;
  names: string;
  order: SortKey[];
  choices: string[][];
  /** Only for a kind that is spread over several pages. */
  html?: string;
  element?: Element;
  entry?: HTMLElement | null;
  words?: { plain: string; labelled: string };
}

/** See `Record` in html/search_index.py. */
interface SearchRecord {
  name: string;
  kind: string;
  href: string;
  aliases: string;
  figures: string;
  text: string;
  mark: string;
  spellings: string[];
}

interface SearchResult {
  records: SearchRecord[];
  count: number;
  matched: Set<string>;
  rating: string | undefined;
  isPartial: boolean;
}
