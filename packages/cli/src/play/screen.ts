/** Why there is no line to read. */
export type Silence = { readonly ending: 'no-input' | 'interrupted' };

/** Where a game is played. */
export interface Screen {
  /** Adds to the story so far. */
  readonly tell: (lines: readonly string[]) => void;
  /** Shows how things stand, and waits for a line. */
  readonly ask: (scene: readonly string[], prompt: string) => Promise<string | Silence>;
  /** Hides one seat's secrets before another sits down. */
  readonly handOver: (seat: number) => Promise<void>;
  /** Whether `handOver` takes away all that was told. */
  readonly wipes: boolean;
  /** Shows how things stood at the end, where the screen keeps a picture. */
  readonly finish: (scene: readonly string[]) => void;
  readonly close: () => void;
}
