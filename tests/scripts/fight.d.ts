// The data of the 2d20 plugin's fight screen.

declare namespace Fight {
  interface Data {
    moves: Record<string, { kept: string[]; has_other: boolean }>;
    settings: Play.Input[];
  }
  interface Track { track: Play.Named; stress: number | null; full: number | null; harms: number; harm: string }
  interface Combatant {
    name: string;
    sheet: Play.Named;
    player: boolean;
    state: "active" | "disabled" | "destroyed";
    members: number;
    momentum: number;
    infinity_points: number | null;
    tracks: Track[];
    conditions: { condition: Play.Named; rounds: number | null; stacks: number }[];
    counters: { counter: Play.Named; count: number }[];
    weapons: { weapon: Play.Named; in_hand: boolean; reloads: number | null }[];
    leader: Combatant | null;
  }
  interface Scene {
    round: number;
    turn: string | null;
    acted: string[];
    heat: number;
    momentum: number;
    most_momentum: number;
    combatants: Combatant[];
  }
  interface Changed { save: string; scene: Scene; trace?: Play.Step[]; throws?: Play.Throw[]; prompt?: unknown; seed?: number }
  interface LogEntry {
    title: string;
    round: number;
    result?: string;
    trace: Play.Step[];
    throws: Play.Throw[];
    /** The save before it, while it can still be undone. */
    before?: string | null;
    /** Changes of one figure that follow each other make one entry. */
    figure?: string;
  }
  interface PendingRoll { title: string; request: Play.Request }
  interface Stored { format: number; save: string | null; scene: Scene | null; log: LogEntry[]; pending: PendingRoll | null }

  interface SpendPrompt {
    offers: { spend: Play.Named; cost: number; most: number; planned: number }[];
    momentum: number;
    from_pool: number;
    damage: number | null;
    effects: number;
  }
  interface RerollPrompt { dice: Play.Face[]; most: number }
  interface Estimate {
    runs: number;
    wins: number;
    losses: number;
    undecided: number;
    win_chance: number;
    interval: [number, number];
    mean_rounds: number;
    mean_heat_spent: number;
    combatants: { name: string; count: number; weapon: string | null; out_of_action: number; mean_harms: number }[];
    settings: { name: string; text: string }[];
    notes: string[];
  }
}
