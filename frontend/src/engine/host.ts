import { Classroom } from "./classroom";
import { Decoder } from "./decoder";
import { type CameraPair, Feed } from "./feed";
import { type FileHandle, Files } from "./files";
import { type Encoding, encode } from "./jpeg";
import type { FromWorker, Settings, ToWorker } from "./messages";
import type { Video } from "./video";

type Run = (id: number, name: string, json: string) => void;
type Bytes = Uint8Array<ArrayBuffer>;

export function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

/** Host is all that the Go engine calls in JavaScript, apart from IndexedDB and the socket. See wasm/bridge. */
export class Host {
  readonly settings: Settings;
  readonly classroom: Classroom;

  readonly #files = new Files();
  readonly #feed = new Feed(() => post({ type: "wantStill" }));
  readonly #decoder: Decoder;
  readonly #run: Promise<Run>;
  /** Go calls this once, with the function that takes commands. */
  serve: (run: Run) => void = () => {};

  constructor(settings: Settings) {
    this.settings = settings;
    this.classroom = new Classroom(settings.socket, (image) => post({ type: "preview", image }, [image]));
    this.#decoder = new Decoder(settings.convert);
    this.#run = new Promise((resolve) => {
      this.serve = resolve;
    });
  }

  /** Takes a message from the page. */
  async receive(message: ToWorker): Promise<void> {
    if (message.type === "camera") this.#feed.use(message.frames);
    if (message.type === "still") this.#feed.receive(message.still);
    if (message.type === "command") (await this.#run)(message.id, message.name, this.#files.stringify(message.args));
  }

  emit(type: "state" | "live" | "notice", json: string): void {
    // State holds no files, and parses much faster for it.
    post({ type, value: type === "state" ? JSON.parse(json) : this.#files.parse(json) } as FromWorker);
  }

  resolve(id: number, json: string): void {
    post({ type: "reply", id, value: this.#files.parse(json) });
  }

  reject(id: number, error: string, cancelled: boolean): void {
    post({ type: "reply", id, error, cancelled });
  }

  fail(reason: string): void {
    post({ type: "dead", reason });
  }

  /** A page learns nothing of why a websocket was refused, so it asks again plainly. */
  async refusal(): Promise<string> {
    const response = await fetch(this.settings.socket.replace(/^ws/, "http"), { signal: AbortSignal.timeout(1000) });
    return response.ok ? "" : (((await response.json()) as { error?: string }).error ?? "");
  }

  cameraPair(gap: number, encoding: Encoding | undefined, signal: AbortSignal): Promise<CameraPair> {
    return this.#feed.pair(gap, signal, encoding);
  }

  async encode(rgba: Bytes, width: number, encoding: Encoding | undefined): Promise<Uint8Array> {
    return encode(await bitmap(rgba, width), {}, encoding);
  }

  async show(rgba: Bytes, width: number): Promise<void> {
    const image = await bitmap(rgba, width);
    post({ type: "preview", image }, [image]);
  }

  async openVideo(handle: number, signal: AbortSignal): Promise<Video> {
    const { video } = await this.#decoder.video(this.#files.get(handle), signal);
    if (signal.aborted) video.close();
    return video;
  }

  async photo(handle: number, signal: AbortSignal): Promise<Uint8Array> {
    return this.#decoder.photo(this.#files.get(handle), signal);
  }

  async playableVideo(handle: number, signal: AbortSignal): Promise<FileHandle> {
    const file = this.#files.get(handle);
    const { video, playable } = await this.#decoder.video(file, signal);
    video.close();
    return this.create([playable], file.name, playable.type);
  }

  async showablePhoto(handle: number, signal: AbortSignal): Promise<FileHandle> {
    const file = this.#files.get(handle);
    const blob = await this.#decoder.showable(file, signal);
    return this.create([blob], file.name, blob.type);
  }

  async read(handle: number, offset: number, length: number): Promise<Uint8Array> {
    const part = this.#files.get(handle).slice(offset, offset + length);
    return new Uint8Array(await part.arrayBuffer());
  }

  create(parts: Blob[], name: string, type: string): FileHandle {
    return this.#files.hold(new File(parts, name, { type }));
  }
}

function bitmap(rgba: Bytes, width: number): Promise<ImageBitmap> {
  return createImageBitmap(new ImageData(new Uint8ClampedArray(rgba.buffer), width));
}
