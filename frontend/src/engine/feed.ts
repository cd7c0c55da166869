import { type Encoding, encode } from "./jpeg";
import type { Still } from "./messages";

interface Frame {
  image: ImageBitmap | VideoFrame;
  /** Seconds on the camera's clock. */
  time: number;
  /** On the clock of Date.now(). */
  captured: number;
}

export interface CameraPair {
  first: Uint8Array;
  rest(): Promise<SecondFrame>;
}

interface SecondFrame {
  second: Uint8Array;
  gap: number;
  captured: number;
}

const silenceMilliseconds = 3000;

/** Feed is the worker's side of a webcam. It holds no frame that nobody is waiting for. */
export class Feed {
  readonly #wantStill: () => void;
  #reader: ReadableStreamDefaultReader<VideoFrame> | undefined;
  #waiter: ((frame: Frame) => void) | undefined;

  constructor(wantStill: () => void) {
    this.#wantStill = wantStill;
  }

  /** Takes frames from a stream, or without one asks the page for each. */
  use(frames: ReadableStream<VideoFrame> | null): void {
    void this.#reader?.cancel().catch(() => {});
    this.#reader = frames?.getReader();
    // A stream that fails shows as silence.
    if (this.#reader) void this.#pump(this.#reader).catch(() => {});
  }

  receive(still: Still | null): void {
    if (still) this.#offer({ ...still, captured: still.time * 1000 });
  }

  /** Returns the next frame at once. The rest of the pair is the first frame at least `gap` seconds after it. */
  async pair(gap: number, signal: AbortSignal, encoding?: Encoding): Promise<CameraPair> {
    const { image, time } = await this.#next();
    const rest = this.#after(time, gap, signal, encoding);
    // A caller that has given up never asks for it.
    rest.catch(() => {});
    return { first: await encode(image, {}, encoding), rest: () => rest };
  }

  async #after(start: number, leastGap: number, signal: AbortSignal, encoding?: Encoding): Promise<SecondFrame> {
    for (;;) {
      // There is one waiter, and by now it may be another pair's.
      signal.throwIfAborted();
      const { image, time, captured } = await this.#next();
      // Another camera's clock may be behind.
      const gap = Math.abs(time - start);
      if (gap >= leastGap) return { second: await encode(image, {}, encoding), gap, captured };
      image.close();
    }
  }

  #next(): Promise<Frame> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        if (this.#waiter === waiter) this.#waiter = undefined;
        reject(new Error("the camera sends no pictures; plug it in again, or choose another"));
      }, silenceMilliseconds);
      const waiter = (frame: Frame) => {
        clearTimeout(timer);
        resolve(frame);
      };
      this.#waiter = waiter;
      if (!this.#reader) this.#wantStill();
    });
  }

  #offer(frame: Frame): void {
    const waiter = this.#waiter;
    this.#waiter = undefined;
    if (waiter) waiter(frame);
    else frame.image.close();
  }

  async #pump(reader: ReadableStreamDefaultReader<VideoFrame>): Promise<void> {
    // The least lag between the two clocks is that of a frame that did not wait for this thread. It may creep, as they drift.
    let least = Number.POSITIVE_INFINITY;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const time = read.value.timestamp / 1e6;
      const lag = performance.now() - time * 1000;
      least = Math.min(least + 0.1, lag);
      this.#offer({ image: read.value, time, captured: Date.now() - (lag - least) });
    }
  }
}
