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
  /** Each parameter as text, numbers too: a JavaScript number would round a seed. */
  params: Record<string, string | string[]>;
  /** A sentence or two that read the result. */
  summary: Message[];
  figures: Record<string, Figure>;
  tables: Record<string, Table>;
  /** The first is the main one. */
  charts: Chart[];
  /** Caveats, such as an exact solution that is out of reach. */
  notes: Message[];
  /** Other questions that follow from this one. */
  onward?: LabelledLink[];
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
  /** The sample is too small or too skewed to vouch for that interval. A note says why. */
  rough?: true;
}

/** Something to say, in no language: a key of the text catalogues, and values for its blanks. */
export interface Message {
  key: string;
  args?: Record<string, Argument>;
}

export type Argument = string | number | Message | Argument[];

export interface LabelledLink {
  label: Message;
  link: string;
}

export interface Table {
  title: Message;
  columns: Message[];
  /** A row's first cell names it. */
  rows: (null | string | number | Message | Figure | LabelledLink)[][];
}

export interface Chart {
  /** Unique in its report. */
  id: string;
  title: Message;
  caption: Message;
  /** Has exactly one of these. */
  plot: { xy?: XyPlot; "heat-map"?: HeatMap; graph?: Graph };
}

/** Lines, bands, points and bars over two axes. */
export interface XyPlot {
  x: Axis;
  y: Axis;
  series: Series[];
  /** Labelled lines across the chart. */
  guides: ({ x: [number, Message] } | { y: [number, Message] })[];
  /** One unit is as long on both axes. */
  square: boolean;
}

export type Unit = "number" | "whole" | "chance";

export interface Axis {
  title: Message;
  unit: Unit;
  log: boolean;
  /** Names for the positions 0, 1, 2 and so on. */
  categories?: Message[];
  /** Values that the axis reaches whatever the data. */
  include?: number[];
}

export interface Series {
  name: Message;
  mark: "line" | "steps" | "points" | "bars" | "band";
  origin: "simulated" | "exact" | "reference";
  colour: { nth: number } | "ink" | "grey";
  points: [x: number, y: number][];
  /** One for each point. */
  spread?: [low: number, high: number][];
  /** One for each point. */
  labels?: Message[];
  /** 0 for the question itself, n where it comes from the nth `versus`. */
  versus: number;
}

export interface HeatMap {
  x: Axis;
  y: Axis;
  /** `lean` runs from -1 to 1, between the two `poles`. */
  rows: ({ value: number; lean: number; label?: Message; marked: boolean } | null)[][];
  unit: Unit;
  poles: [Message, Message];
}

export interface Graph {
  nodes: Message[];
  /** `from` and `to` are places in `nodes`; `back` is the chance the other way. A marked edge is part of a cycle. */
  edges: { from: number; to: number; chance: number; back?: number; marked: boolean }[];
  /** Where each node is a die, its faces. */
  dice?: string[][];
}
