import type { Grid } from "../puzzle.ts";

/** A search as a sequence: each solution as it is found, and between them the steps (about a line's work each) just done. */
export type Engine = Generator<Grid | number, void>;
