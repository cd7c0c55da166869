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
  recordings: Recording[];
  moments: Moment[];
  shares: { guest: number; name: string; access: Access }[];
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
  coder: string;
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
}

export interface ImportOptions {
  zone: string;
  again: boolean;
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
  problems: string[];
  undated: { folder: string; files: number }[];
  dates: string[];
}
