/**
 * Everything that passes between a page and the Go engine in its Worker: the
 * state, the live readings and the commands. Times are in seconds and shares
 * run from 0 to 1, unless a field says otherwise. A `label` is an activity's
 * name, or null where nothing taught fits.
 */

import type { RoomCommands, RoomState } from "./room";

export type Stream = "appearance" | "motion";
export type Streams = Stream | "both";

/** State is sent whole whenever any of it changes. */
export interface State extends RoomState {
  connection: Connection;
  storage: StorageState;
  projects: { id: string; name: string }[];
  /** The open project. There always is one. */
  project: Project;
  backbones: { name: string; title: string }[];
  source: Source | null;
  recording: Recording | null;
  /** The latest work on files or takes, which `cancelJob` stops. Its command then settles without an error. */
  job: Job | null;
  /** Whether a new model is on its way. The old one answers meanwhile. */
  training: boolean;
  model: Model | null;
  /** What must be taught before there can be a model, or "". */
  lacking: string;
  quality: Quality | null;
  review: Review | null;
  /** What `undo` and `redo` would reverse or repeat, such as "Delete take", or "". */
  undo: string;
  redo: string;
}

export interface Connection {
  /** A lost connection comes back by itself. */
  status: "connecting" | "open" | "lost";
  /** What each backbone that has loaded runs on, such as "CPU (int8)". */
  devices: Partial<Record<string, string>> | null;
  /** What the server is waiting for, such as a download, or why it refuses, or "". */
  notice: string;
}

export interface StorageState {
  /** Changes that only memory holds. They are tried again, and `exportProject` includes them. */
  unsaved: number;
  /** Why saving fails, with the remedy, or "". */
  problem: string;
}

export interface Project {
  id: string;
  name: string;
  backbone: string;
  streams: Streams;
  /** 0.5 is the model's own setting. Higher answers "none of these" less often. */
  sensitivity: number;
  activities: Activity[];
  /** Oldest first. */
  takes: Take[];
  /** Everyone named so far, to suggest. */
  performers: string[];
}

export interface Activity {
  id: string;
  name: string;
  /** From 0. It stays when others are deleted. */
  colour: number;
}

export interface Take {
  id: string;
  /** An activity's id. */
  activity: string;
  performer: string;
  origin: "camera" | "practice" | "video" | "photo" | "correction" | "adaptation" | "room";
  /** The file that it came from, or "". */
  file: string;
  duration: number;
  /** The part that is taught from, after trimming. */
  start: number;
  end: number;
  /** Without pictures it cannot be played, and a change of backbone drops it. */
  pictures: boolean;
}

export interface Source {
  kind: "camera" | "practice" | "phone";
  /** Samples answered in a second, lately. */
  rate: number;
  /** Why no samples arrive, with the remedy, or "". */
  problem: string;
  /** What the guided start suggests teaching, doing nothing included. */
  suggestions: string[];
  /** What the drawn figure is doing, what `setPractice` chose, and what it can do. Null for real cameras. */
  practice: { doing: string; chosen: string; activities: string[] } | null;
}

export interface Recording {
  /** An activity's id. */
  activity: string;
  phase: "countdown" | "recording";
  /** The phase's length, and how much of it is left. Updated a few times a second. */
  seconds: number;
  remaining: number;
  /** This take's place in the series, from 1. */
  take: number;
  takes: number;
}

export interface Job {
  /** Such as "Reading walk.mp4". */
  title: string;
  progress: number;
}

export interface Model {
  /** Changes with every new model. */
  version: number;
  labels: string[];
  /** Seconds of footage that one reading looks at. */
  window: number;
  /** An imported or restored model stays until the takes change. */
  origin: "trained" | "imported" | "restored";
  /** Whether `restoreModel` has a model to go back to. */
  previous: boolean;
}

export interface Quality {
  /** What was held out whole: people once two are named, else takes. */
  heldOut: "person" | "take";
  accuracy: number;
  /** The flattering score, with a take's windows on both sides of the split. */
  random: number;
  /** The score of always naming the commonest activity. */
  chance: number;
  /** The held-out score before the last change. */
  before: number | null;
  labels: string[];
  /** Windows, by true activity and then by answer. */
  confusion: number[][];
  /** The stretches behind the cells. `truth` and `answer` index `labels`. */
  clips: { take: string; start: number; end: number; truth: number; answer: number }[];
  /** Each performer's score when held out. */
  people: { name: string; accuracy: number }[];
  /** What to record next, most useful first. `activity` is an id, or "". */
  advice: { activity: string; text: string }[];
}

export interface Episode {
  start: number;
  end: number;
  label: string | null;
  confidence: number;
}

/** Review is a video or a folder of photos that is being looked at, not kept. */
export interface Review {
  /** Changes whenever a file is opened. */
  id: string;
  name: string;
  /** Photos lie on the timeline in the order of their taking, photo i from i to i + 1. */
  kind: "video" | "photos";
  duration: number;
  /** How far the episodes reach. `State.job` shows the progress. */
  scanned: number;
  /** The answer for the file as a whole, once it has been scanned. */
  label: string | null;
  episodes: Episode[];
  /** The model has changed since; `rescan` brings the episodes up to date. */
  stale: boolean;
}

/** Live is one answered sample from the source. */
export interface Live {
  /** Seconds since 1970, as are the times of `episodes`. */
  time: number;
  /** When the pair's second frame was captured, on the clock of Date.now(). */
  captured: number;
  /** Square JPEGs: the whole frame squeezed, as the network sees it, and its flow picture. */
  frame: Blob;
  flow: Blob | null;
  /** Null without a model. */
  reading: Reading | null;
  /** The last minute, oldest first. */
  episodes: Episode[];
}

export interface Reading {
  /** Smoothed, so that it does not flicker. */
  label: string | null;
  /** Calibrated, in the order of `Model.labels`. With `none` they sum to 1. */
  scores: number[];
  none: number;
  /** Null unless `explain` is on. */
  why: Why | null;
}

export interface Why {
  /** The activity explained: the one asked for, else the likeliest. */
  label: string;
  /** The SVM's decision value: the sum of the streams' shares. */
  score: number;
  /** Each stream's share, and that share split by region and by part of the window. */
  streams: { stream: Stream; value: number; regions: number[]; parts: number[] }[];
  /** What a stream's `regions` stand for. Edges are fractions of the picture; regions overlap. */
  regions: { name: string; left: number; top: number; right: number; bottom: number }[];
  /** What a stream's `parts` stand for, such as "first half". */
  parts: string[];
  nearest: { take: string; start: number; end: number; similarity: number } | null;
  /** For "how it works": how strongly each region answers in each sample of the window, oldest first. */
  activations: { stream: Stream; samples: number[][] }[];
}

/** Notice tells of something that no command was waiting for. */
export interface Notice {
  kind: "info" | "error";
  text: string;
}

/** Picked is a file with its path below what was dropped or chosen, such as "wave/1.mp4". */
export interface Picked {
  file: File;
  path: string;
}

/** Commands reject with an Error whose message names the cause and the remedy. */
export interface Commands extends RoomCommands {
  createProject(args: { name: string }): void;
  openProject(args: { id: string }): void;
  renameProject(args: { name: string }): void;
  deleteProject(args: { id: string }): void;
  /** Reads every take's pictures again, as a job. Takes without pictures are dropped: warn first. */
  setBackbone(args: { name: string }): void;
  setStreams(args: { streams: Streams }): void;
  setSensitivity(args: { value: number }): void;

  /** Returns the activity's id. */
  addActivity(args: { name: string }): string;
  renameActivity(args: { id: string; name: string }): void;
  deleteActivity(args: { id: string }): void;
  codebooks(): { name: string; title: string; activities: string[] }[];
  useCodebook(args: { name: string }): void;

  /** Records one take for each id in turn, hands-free, and settles when the series ends. */
  record(args: { activities: string[]; performer?: string; seconds?: number; countdown?: number }): void;
  /** The guided start: adds these activities and records two takes of each. */
  guide(args: { names: string[]; performer?: string }): void;
  /** Records ten seconds of an activity in a new room or light. */
  adapt(args: { activity: string; performer?: string }): void;
  /** Ends the series, keeping or dropping the take under way. */
  stopRecording(args: { keep: boolean }): void;
  /** Makes a take of the window that ended at `time` (a `Live.time` of the last 30 s), or of the latest. */
  correct(args: { activity: string; performer?: string; time?: number }): void;
  /**
   * Makes takes of videos and photos, as a job. Without `activity`, each file's folder names it.
   * Returns a message for each file that was skipped.
   */
  addFiles(args: { files: Picked[]; activity?: string; performer?: string }): string[];
  cancelJob(): void;

  trimTake(args: { id: string; start: number; end: number }): void;
  moveTake(args: { id: string; activity: string }): void;
  setPerformer(args: { id: string; performer: string }): void;
  deleteTake(args: { id: string }): void;
  undo(): void;
  redo(): void;
  /** Every sample of a take, trimmed or not, as square JPEGs to flip through. */
  takeFrames(args: { id: string }): { time: number; frame: Blob }[];
  /** One frame: the nearest to `time`, or the middle one. */
  takeFrame(args: { id: string; time?: number }): Blob;

  /** Has the drawn figure do one activity, or with "" each in turn. */
  setPractice(args: { activity: string }): void;
  explain(args: { on: boolean; label?: string }): void;
  /** Swaps the model with the previous one. */
  restoreModel(): void;

  /** Finds the episodes of one video or of many photos, as a job. Returns a message for each photo skipped. */
  review(args: { files: Picked[] }): string[];
  rescan(): string[];
  closeReview(): void;
  /** What a page can show of the review: the video, or photo `index`. The server converts where it must. */
  reviewMedia(args: { index?: number }): Blob;
  /** When each photo was taken, such as "1 May" and "07:23", up to the first that does not tell. `day` may be "". */
  photoTimes(): { day: string; clock: string }[];
  teachStretch(args: { start: number; end: number; activity: string; performer?: string }): void;
  exportEpisodes(args: { format: "csv" | "vtt" }): File;

  /** The files' names end in .egolens-project and .egolens. */
  exportProject(): File;
  exportModel(): File;
  /** Opens a project file or a model file as a new project. */
  importFile(args: { file: File }): void;
  /** Erases the open project's pictures. The model stays, and can still be retrained. */
  erasePictures(): void;
  /** Erases the open project's pictures and vectors. Only the model stays. */
  eraseTakes(): void;
  /** Erases every project. */
  eraseEverything(): void;
}
