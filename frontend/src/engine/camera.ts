import { signal } from "@preact/signals";
import type { Still, ToWorker } from "./messages";

/** Which camera to open: a device of `Camera.devices`, or the front or rear one. */
export type CameraChoice = { id: string } | { facing: "user" | "environment" };

// Only Chromium has this on the page.
declare const MediaStreamTrackProcessor:
  | (new (init: {
      track: MediaStreamTrack;
      maxBufferSize: number;
    }) => { readable: ReadableStream<VideoFrame> })
  | undefined;

const retryMilliseconds = 1000;

const refusals: Record<string, string> = {
  NotAllowedError: "The camera is blocked for this page; allow it in the address bar's site settings, then try again.",
  NotFoundError: "No camera was found; plug one in, or use the drawn figures.",
  NotReadableError: "The camera would not start; close other programs that use it, then try again.",
};

/** Camera is the page's side of a webcam: it opens one, keeps it open and feeds the worker. */
export class Camera {
  readonly stream = signal<MediaStream | null>(null);
  /** Filled once a camera has been allowed. */
  readonly devices = signal<{ id: string; name: string }[]>([]);
  /** The open device's id, and whether it faces its user, who then expects a mirror. */
  readonly current = signal<{ id: string; mirrored: boolean } | null>(null);

  readonly #video = Object.assign(document.createElement("video"), {
    muted: true,
    playsInline: true,
  });
  readonly #send: (message: ToWorker, transfer?: Transferable[]) => void;
  /** Counts opens and closes, so that a slow open cannot undo a later one. */
  #turn = 0;

  constructor(send: (message: ToWorker, transfer?: Transferable[]) => void) {
    this.#send = send;
    navigator.mediaDevices?.addEventListener("devicechange", () => void this.#list());
  }

  async open(choice?: CameraChoice): Promise<void> {
    // Phones open one camera at a time.
    this.close();
    const turn = this.#turn;
    const stream = await request(choice);
    const [track] = stream.getVideoTracks();
    if (turn !== this.#turn || !track) return stop(stream);

    const { deviceId = "", facingMode } = track.getSettings();
    this.stream.value = stream;
    this.current.value = { id: deviceId, mirrored: facingMode !== "environment" };
    track.addEventListener("ended", () => void this.#reopen({ id: deviceId }));
    if (typeof MediaStreamTrackProcessor === "undefined") {
      this.#video.srcObject = stream;
      this.#send({ type: "camera", frames: null });
      await this.#video.play();
    } else {
      const frames = new MediaStreamTrackProcessor({ track, maxBufferSize: 1 }).readable;
      this.#send({ type: "camera", frames }, [frames]);
    }
    await this.#list();
  }

  close(): void {
    this.#turn++;
    if (this.stream.value) stop(this.stream.value);
    this.stream.value = this.current.value = this.#video.srcObject = null;
  }

  /** Answers the worker's request for the next frame, in browsers that cannot stream frames to it. */
  async sendStill(): Promise<void> {
    const still = await this.#still().catch(() => null);
    this.#send({ type: "still", still }, still ? [still.image] : []);
  }

  async #still(): Promise<Still> {
    const video = this.#video;
    if (video.paused && video.srcObject) await video.play();
    // Frame callbacks give exact times, but stop in a hidden tab.
    if (!document.hidden) {
      await new Promise((resolve) => {
        video.requestVideoFrameCallback(resolve);
        setTimeout(resolve, 100);
      });
    }
    const time = Date.now() / 1000;
    return { image: await createImageBitmap(video), time };
  }

  /** After sleep or unplugging, takes the same camera, or any other, as soon as there is one. */
  async #reopen(choice: CameraChoice): Promise<void> {
    for (;;) {
      const turn = this.#turn + 1;
      try {
        return await this.open(choice);
      } catch (error) {
        // Asking again would be a prompt every second.
        if (((error as Error).cause as Error | undefined)?.name === "NotAllowedError") return;
        await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
        if (turn !== this.#turn) return;
      }
    }
  }

  async #list(): Promise<void> {
    const devices = await navigator.mediaDevices.enumerateDevices();
    this.devices.value = devices
      .filter((device) => device.kind === "videoinput" && device.deviceId)
      .map((device, i) => ({ id: device.deviceId, name: device.label || `Camera ${i + 1}` }));
  }
}

async function request(choice?: CameraChoice): Promise<MediaStream> {
  const ask = (which: MediaTrackConstraints) =>
    navigator.mediaDevices.getUserMedia({
      video: { width: { ideal: 960 }, height: { ideal: 540 }, frameRate: { ideal: 30 }, ...which },
    });
  try {
    if (!choice || "facing" in choice) return await ask({ facingMode: choice?.facing ?? "user" });
    const devices = await navigator.mediaDevices.enumerateDevices();
    const present = devices.some((device) => device.deviceId === choice.id);
    return await ask(present ? { deviceId: { exact: choice.id } } : {});
  } catch (cause) {
    const { name, message } = cause as Error;
    throw new Error(refusals[name] ?? `The camera failed (${message}); try another one.`, {
      cause,
    });
  }
}

function stop(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}
