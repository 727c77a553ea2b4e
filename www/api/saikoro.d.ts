/**
 * Runs the experiment that a link asks for. The numbers are those of the page and the command
 * line. The work is done on the calling thread, so call this in a worker for long runs.
 *
 * @param link A whole address or its tail, such as `duel/#rolls=2`.
 * @throws {InputError} If the link can't be read or is past a limit.
 */
export function report(link: string | URL): Promise<Report>;

/** A link that can't be run. The message gives the cause. */
export class InputError extends Error {
  constructor(field: string, message: string);
  /** The parameter at fault. */
  readonly field: string;
}

/** The answer to a link. */
export interface Report {
  version: number;
  experiment: string;
  /** The link with its seed and every parameter spelled out. */
  link: string;
  params: Record<string, unknown>;
  figures: Record<string, Figure>;
  tables: Record<string, unknown>;
  charts: unknown[];
  notes: unknown[];
  complete: boolean;
}

/** One number. A key that doesn't apply is absent. */
export interface Figure {
  /** A reduced fraction or an integer, such as `"5/9"`. */
  exact?: string;
  /** What theory gives, with or without a fraction. */
  value?: number;
  /** What the simulation gives. */
  estimate?: number;
  /** The estimate's standard error. */
  stderr?: number;
  /** The lower end of the estimate's 95% interval. */
  low?: number;
  /** The upper end of the estimate's 95% interval. */
  high?: number;
}
