import type { Commands, Live, Notice, Source, State } from "./bridge";

/** Commands that the client sends on the page's behalf. */
export interface ClientCommands {
  setSource(args: { kind: Source["kind"] | "" }): void;
  /** Ends all work and saves it, before another tab takes over. */
  close(): void;
}

export type AnyCommands = Commands & ClientCommands;

export interface Settings {
  /** The name of the IndexedDB database. Pages that share it take turns. */
  database: string;
  /** The extractor's websocket. */
  socket: string;
  /** Where the server converts files that the browser cannot decode. */
  convert: string;
}

/** A camera frame and its time, in seconds since 1970. */
export interface Still {
  image: ImageBitmap;
  time: number;
}

export type ToWorker =
  | { type: "start"; settings: Settings }
  | { type: "command"; id: number; name: string; args: unknown }
  /** Frames come from this stream from now on. Without one the worker asks for stills. */
  | { type: "camera"; frames: ReadableStream<VideoFrame> | null }
  | { type: "still"; still: Still | null };

export type FromWorker =
  | { type: "state"; value: State }
  | { type: "live"; value: Live }
  | { type: "notice"; value: Notice }
  | { type: "reply"; id: number; value?: unknown; error?: string }
  | { type: "wantStill" }
  /** A picture from a source that has no MediaStream of its own. */
  | { type: "preview"; image: ImageBitmap }
  | { type: "dead"; reason: string };
