import type { Live, State } from "./types";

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
  /** A failure that no command was waiting for. */
  | { type: "notice"; value: string }
  | { type: "reply"; id: number; value?: unknown; error?: string; cancelled?: boolean }
  | { type: "wantStill" }
  /** A picture from a source that has no MediaStream of its own. */
  | { type: "preview"; image: ImageBitmap }
  | { type: "dead"; reason: string };
