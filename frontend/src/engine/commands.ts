/**
 * What a page can ask of the Go engine in its Worker. wasm/studio/commands.go names the method behind each command,
 * and types.ts holds the state that comes back. Times are in seconds, and shares run from 0 to 1.
 */

import type { Codebook, Frame, PhotoTime, Report, SourceKind, Streams } from "./types";

/** Picked is a file with its path below what was dropped or chosen, such as "wave/1.mp4". */
export interface Picked {
  file: File;
  path: string;
}

/** The error of a command that the user has cancelled. Its message says what is left of the work. */
export class Cancelled extends Error {}

/** A command that fails rejects with an Error whose message names the cause and the remedy. */
export interface Commands {
  createProject(args: { name: string }): Report;
  openProject(args: { id: string }): Report;
  renameProject(args: { name: string }): Report;
  deleteProject(args: { id: string }): Report;
  /** Opens a project file or a model file as a new project. */
  importFile(args: { file: File }): Report;
  exportProject(): File;
  exportModel(): File;
  /** Erases the open project's pictures. The model stays, and can still be retrained. */
  erasePictures(): Report;
  /** Erases the open project's pictures and vectors. Only the model stays. */
  eraseTakes(): Report;
  eraseEverything(): Report;
  /** Ends all work and saves it, before another tab takes over. */
  close(): Report;

  /** Returns the activity's id. */
  addActivity(args: { name: string }): string;
  /** Without a description, the activity keeps the one it has. */
  renameActivity(args: { id: string; name: string; description?: string }): Report;
  deleteActivity(args: { id: string }): Report;
  codebooks(): Codebook[];
  useCodebook(args: { name: string }): Report;
  /** Adds the everyday activities to a project with words, or deletes those of them that have no take. */
  setEveryday(args: { on: boolean }): Report;
  /** Gives up an imported model of words, for one of the project's own words and takes. */
  relearn(): Report;
  /** Has the server load the text tower, if it has it, while the user types. */
  prepareWords(): Report;
  trimTake(args: { id: string; start: number; end: number }): Report;
  moveTake(args: { id: string; activity: string }): Report;
  setPerformer(args: { ids: string[]; performer: string }): Report;
  deleteTakes(args: { ids: string[] }): Report;
  /** With a report's `step`, it undoes that step or nothing. */
  undo(args?: { step: string }): Report;
  redo(): Report;
  setView(args: { streams?: Streams; sensitivity?: number }): Report;
  /** Swaps the model with the previous one. */
  restoreModel(): Report;
  /** Reads every take's pictures again, as a job. Takes without pictures are dropped: warn first. SigLIP 2 turns words on. */
  setBackbone(args: { name: string }): Report;
  /** Every sample of a take, trimmed or not, as square JPEGs to flip through. */
  takeFrames(args: { id: string }): Frame[];
  /** One frame: the nearest to `time`, or the middle one. */
  takeFrame(args: { id: string; time?: number }): Blob;

  /** A webcam must be opened first: see `Engine.useCamera`. */
  setSource(args: { kind: SourceKind | "" }): Report;
  /** Has the drawn figure do one activity, or with "" each in turn. */
  setPractice(args: { activity: string }): Report;
  explain(args: { on: boolean; label?: string }): Report;
  /** Records one take for each id in turn, hands-free, and settles when the series ends. */
  record(args: { activities: string[]; performer?: string; seconds?: number; countdown?: number }): Report;
  /** The guided start: adds these activities and records two takes of each. */
  guide(args: { names: string[]; performer?: string }): Report;
  /** Records ten seconds of an activity in a new room or light. */
  adapt(args: { activity: string; performer?: string }): Report;
  /** Ends the series, keeping or dropping the take under way. */
  stopRecording(args: { keep: boolean }): Report;
  /** Makes a take of the window that ended at `time` (a `Live.time` of the last 30 s), or of the latest. */
  correct(args: { activity: string; performer?: string; time?: number }): Report;

  /** Makes takes of videos and photos, as a job. Without `activity`, each file's folder names it. */
  addFiles(args: { files: Picked[]; activity?: string; performer?: string }): Report;
  cancelJob(): Report;
  /** Finds the episodes of one video or of many photos, as a job. */
  review(args: { files: Picked[] }): Report;
  rescan(): Report;
  closeReview(): Report;
  /** What a page can show of the review: the video, or photo `index`. The server converts where it must. */
  reviewMedia(args: { index?: number }): Blob;
  /** When each photo was taken, such as "1 May" and "07:23", up to the first that does not tell. */
  photoTimes(): PhotoTime[];
  /** With `none` in place of an activity, the stretch shows no activity, and the project learns along time. */
  teachStretch(args: { start: number; end: number; activity?: string; none?: boolean; performer?: string }): Report;
  /** Marks the video as fully labelled: all of it that lies in no take shows no activity. */
  labelRest(args: { performer?: string }): Report;
  exportEpisodes(args: { format: "csv" | "vtt" }): File;

  /** Opens a new project with the open one's activities, on a backbone that can serve this many. */
  openRoom(args: { pupils: number }): Report;
  lockRoom(args: { locked: boolean }): Report;
  renewRoom(): Report;
  /** Frees a pupil's nickname for another device. The takes stay. */
  releasePupil(args: { id: string }): Report;
  /** Erases the pupil's takes too. */
  removePupil(args: { id: string }): Report;
  sendModel(): Report;
  /** Erases every take that was handed in or names a performer, but for those to `keep`, and the models. */
  closeRoom(args: { keep: string[] }): Report;
  /** Erases the project of any earlier room. */
  joinRoom(args: { code: string; name: string }): Report;
  /** Hands in every take so far. Deleting one takes it back. */
  handIn(): Report;
  chooseModel(args: { class: boolean }): Report;
  /** Erases the room's project from this browser. */
  leaveRoom(): Report;
}
