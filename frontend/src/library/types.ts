// The JSON of the server's library package. Times are Unix milliseconds, and a span's end is exclusive.

export interface Span {
  start: number;
  end: number;
}

export interface Account {
  id: number;
  name: string;
  admin: boolean;
  claimed: boolean;
}

export interface Link {
  name: string;
  claimed: boolean;
}

export interface Visitor {
  account?: Account;
  link?: Link;
}

/** Owner is 0 for one's own. */
export interface Day {
  owner: number;
  date: string;
}

export interface Period {
  owner: number;
  from: string;
  to: string;
}

export type Access = "own" | "labels" | "pictures" | "blind";

/** A day in the calendar, with its minutes. */
export interface Entry extends Day {
  ownerName: string;
  access: Access;
  wear: number;
  labelled: number;
  proposed: number;
  cover: number;
}

export interface DayEvent extends Span {
  view: "clear" | "dark" | "covered" | "gap";
  activity?: string;
  proposed?: boolean;
  by?: string;
  confidence?: number;
  recording?: number;
}

/** Where the minutes of a day or a week went. */
export interface Budget {
  date: string;
  days: number;
  wear: number;
  dark: number;
  covered: number;
  unlabelled: number;
  activities: { activity: string; labelled: number; proposed: number }[];
}

export type Kind = "photos" | "video";

export interface Video extends Span {
  id: number;
  name: string;
  /** Seconds on the clock for each second that it plays. */
  speed: number;
}

export interface Recording extends Span {
  id: number;
  kind: Kind;
  name: string;
  zone: string;
  correction: number;
  untimed: boolean;
  videos: Video[];
}

/** A part of one recording, whose id and name it has. */
export interface Portion {
  id: number;
  name: string;
  kind: Kind;
  zone: string;
  photos: number;
  /** The stretches of a video, or the time from the first photo to the last. */
  spans: Span[];
  /** Whether it is all of the recording. */
  whole: boolean;
  /** Whether it reaches beyond what was asked for, to a video's key frames. */
  widened: boolean;
}

/** A photo, or one second of video. */
export interface Moment {
  id: number;
  time: number;
  recording: number;
  tags?: string[];
}

export interface DayView extends Day, Span {
  ownerName: string;
  access: Access;
  zone: string;
  revision: number;
  events: DayEvent[];
  budget: Budget;
  stale: boolean;
  analysing: boolean;
  /** Changes whenever the day's moments do. */
  footage: number;
  recordings: Recording[];
  moments: Moment[];
  /** Unshared is the footage that came after the day was shared, and is still private. */
  shares: { guest: number; name: string; access: Access; unshared: Portion[] }[];
  /** The day's blind coders, whether or not they have started. */
  coders: string[];
}

export interface Mark extends Span {
  activity: string;
}

export interface Edit extends Day {
  verb: "label" | "accept" | "split" | "merge";
  marks: Mark[];
  seen: number;
  own?: number[];
  force?: boolean;
}

export interface Rename {
  from: string;
  to: string;
}

/** What a rename does to one activity, and the minutes that people have labelled with it. */
export interface NameChange extends Rename {
  merges: boolean;
  minutes: number;
}

export interface Filter extends Period {
  activity: string;
  tag: string;
  source: string;
  minConfidence: number;
  maxConfidence: number;
  leastCertainFirst: boolean;
  offset: number;
  limit: number;
}

export interface Hit extends Day, DayEvent {
  zone: string;
  moment: number;
  similarity?: number;
}

export interface Found {
  hits: Hit[];
  total: number;
  revision: number;
}

export interface Model {
  id: number;
  kind: Kind;
  name: string;
  imported: boolean;
  inUse: boolean;
  activities: string[];
  examples: number;
  days: number;
  accuracy: number | null;
}

export interface CodeBook {
  title: string;
  codes: { name: string; parents: string[] }[];
}

export interface Comparison {
  id: number;
  coder: string;
  started: boolean;
  kappa: number | null;
  both: number;
  agreed: number;
  differences: (Span & { first: string; second: string })[];
}

export interface Export extends Partial<Period> {
  format: string;
  recording?: number;
  epoch?: number;
  labelledOnly?: boolean;
  pictures?: boolean;
}

export interface LabelsImported {
  edit: number;
  added: number;
  skipped: string[];
  notes: string[];
}

export interface ImportOptions {
  zone: string;
  again: boolean;
  /** How many files will be sent. */
  files?: number;
}

export interface ImportReport {
  id: number;
  title: string;
  stage: "receiving" | "copying" | "analysing" | "asking" | "done";
  error: string;
  progress: number;
  total: number;
  added: number;
  known: number;
  deleted: number;
  failed: number;
  mended: number;
  byProducts: number;
  lapses: number;
  missing: number;
  problems: string[];
  undated: { folder: string; files: number }[];
  dates: string[];
}
