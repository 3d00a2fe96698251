// The data of the play app: what the build writes, and what the JSON interface answers.

declare namespace Play {
  type Child = Node | string | number | false | null | undefined | Child[];
  interface Sketch { tag: string; attributes: Record<string, string | boolean | undefined>; children: (Sketch | string)[] }
  type SketchChild = Sketch | string | false | undefined | SketchChild[];
  type Type =
    | { is: "choice"; words: string[] }
    | { is: "entry"; kinds: string[]; rated: boolean }
    | { is: "list"; item: Type }
    | { is: "one_of"; options: Type[] }
    | { is: "int" | "decimal" | "bool" | "text" | "dice" | "span" | "table" | "record" };

  interface Input {
    name: string;
    label: string;
    description: string;
    type: Type;
    required?: boolean;
    default?: string | null;
    minimum?: number | null;
    maximum?: number | null;
  }
  interface Output { name: string; label: string; group: string; description: string; type: Type }
  interface Part { title: string; usual: string[]; more: string[] }
  interface Procedure {
    name: string;
    title: string;
    description: string;
    has_odds: boolean;
    inputs: Input[];
    outputs: Output[];
    parts: Part[];
    main: string[];
  }
  interface Entry {
    kind: string;
    id: string;
    pack: string;
    /** How an input names it. */
    value: string;
    name: string;
    aliases?: string[];
    /** Its name in the rules, if `name` is a translation. */
    written?: string;
    /** The text of its fields, each with its translation. */
    words?: [string, string][];
    href?: string;
    summary?: string;
    figures?: string;
    parameters?: string[];
    /** The entries that it names, as `kind/value`. */
    uses?: string[];
  }
  interface Game {
    pack: { name: string; title: string; version: string };
    procedures: Procedure[];
    kinds: Record<string, { title: string; entries: Entry[] }>;
    screens: { name: string; title: string; data: any }[];
    /** Choices, each with its translation. */
    words: [string, string][];
  }
  /** Inputs by name, as they would be typed on the command line. */
  type Values = Map<string, string>;
  interface Question { procedure: string; values: Values }
  interface Screen { element: HTMLElement; show(parameters: URLSearchParams): void }

  type Request = Record<string, unknown>;
  interface Message { message: string; hint?: string | null; kind?: string }
  interface Named { kind: string; pack: string; id: string; name: string; value: string }
  interface Step { section: string; text: string; rule: Named | null }
  interface Face { worth: number; effect: boolean; position?: number }
  interface Throw { die: string; purpose: string; faces: Face[] }
  interface Chance { value: unknown; text: string; chance: string; at_least?: string }
  interface Distribution { values: Chance[]; mean?: string }
  interface Odds {
    outputs: Record<string, Distribution>;
    at_default: string[];
    supplied: Record<string, string>;
    warnings: Message[];
  }
  interface DicePrompt extends Throw { for: "dice"; count: number }
  interface Rolled {
    seed: number;
    throws: Throw[];
    trace: Step[];
    warnings: Message[];
    prompt?: { for: string };
    outputs: Record<string, unknown>;
    texts: Record<string, string>;
    at_default: string[];
  }
}
