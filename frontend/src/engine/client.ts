import { batch, computed, effect, signal } from "@preact/signals";
import { keepAwake } from "./awake";
import { Camera, type CameraChoice } from "./camera";
import { Cancelled, type Commands } from "./commands";
import type { FromWorker, Settings, ToWorker } from "./messages";
import { Turn } from "./turn";
import type { Live, State } from "./types";

/** "elsewhere": another tab has the Studio; see `takeOver`. "dead": `failure` says why. */
export type Phase = "loading" | "ready" | "elsewhere" | "dead";

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Engine runs the Go engine in a Worker, and shows it to a page as signals and commands. */
export class Engine {
  readonly phase = signal<Phase>("loading");
  readonly failure = signal("");
  /** Not null while the phase is "ready". */
  readonly state = signal<State | null>(null);
  /** The latest sample, for as long as it holds. `delay` is the milliseconds from its second frame to its arrival here. */
  readonly live = signal<(Live & { delay: number }) | null>(null);
  readonly camera = new Camera((message, transfer) => this.#post(message, transfer));
  /** What the source shows, of whatever kind, for a muted <video>. */
  readonly stream = computed(() => this.camera.stream.value ?? this.#drawn.value);
  onNotice: (problem: string) => void = () => {};

  readonly #settings: Settings;
  readonly #turn: Turn | undefined;
  readonly #pending = new Map<number, Pending>();
  readonly #canvas = document.createElement("canvas");
  readonly #drawn = signal<MediaStream | null>(null);
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(settings: Partial<Settings> = {}) {
    const address = (path: string) => new URL(path, document.baseURI).href;
    this.#settings = {
      database: settings.database ?? "egolens",
      socket: address(settings.socket ?? "api/extract").replace(/^http/, "ws"),
      convert: address(settings.convert ?? "api/convert"),
    };
    if (!isSecureContext) {
      this.#end("dead", "Browsers keep the camera from this address; open it by HTTPS or localhost.");
      return;
    }
    this.#turn = new Turn(this.#settings.database, {
      wait: () => this.#end("elsewhere"),
      start: () => this.#start(),
      stop: () => this.#handOver(),
      refused: (text) => this.onNotice(text),
    });
    this.#guard();
  }

  /** Runs a command. The state that results arrives before the promise settles. */
  send<Name extends keyof Commands>(
    name: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<ReturnType<Commands[Name]>> {
    return this.#call(name, args[0]) as Promise<ReturnType<Commands[Name]>>;
  }

  /** Samples a webcam. Rejects with the cause and remedy if it cannot be opened. */
  async useCamera(choice?: CameraChoice): Promise<void> {
    try {
      await this.camera.open(choice);
    } catch (error) {
      if (this.state.value?.source?.kind === "camera") await this.stopSource();
      throw error;
    }
    await this.#call("setSource", { kind: "camera" });
  }

  /** Samples the drawn figures. */
  async usePractice(): Promise<void> {
    this.camera.close();
    await this.#call("setSource", { kind: "practice" });
  }

  async stopSource(): Promise<void> {
    this.camera.close();
    await this.#call("setSource", { kind: "" });
  }

  /** Moves the Studio here from the tab that has it, once that has saved everything. */
  takeOver(): void {
    this.#turn?.ask();
  }

  #start(): void {
    this.phase.value = "loading";
    this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.#worker.onmessage = (event: MessageEvent<FromWorker>) => this.#receive(event.data);
    this.#worker.onerror = (event) => this.#die(event.message || "its script did not load; reload the page");
    this.#post({ type: "start", settings: this.#settings });
  }

  async #handOver(): Promise<void> {
    if (this.phase.value !== "dead") await this.#call("close", undefined);
  }

  #die(reason: string): void {
    this.#end("dead", `The Studio has stopped: ${reason}. What was saved is kept.`);
  }

  #end(phase: Phase, failure = ""): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.camera.close();
    batch(() => {
      this.phase.value = phase;
      this.failure.value = failure;
      this.state.value = this.live.value = this.#drawn.value = null;
    });
    for (const { reject } of this.#pending.values()) reject(this.#stopped());
    this.#pending.clear();
  }

  #stopped(): Error {
    return new Error(this.failure.value || "The Studio is open in another tab; use it there.");
  }

  /** Keeps the screen, the storage and unsaved work from going away. */
  #guard(): void {
    const needed = computed(() => {
      const { source, room, otherRoom, backlog } = this.state.value ?? {};
      return Boolean(source ?? room ?? otherRoom ?? backlog);
    });
    effect(() => (needed.value ? keepAwake() : undefined));
    const taught = computed(() => Boolean(this.state.value?.project.takes.length));
    effect(() => {
      if (taught.value) void navigator.storage.persist();
    });
    addEventListener("beforeunload", (event) => {
      if (this.state.value?.storage.unsaved) event.preventDefault();
    });
  }

  #call(name: keyof Commands, args: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.phase.value === "dead" || !this.#worker) return reject(this.#stopped());
      this.#pending.set(++this.#lastId, { resolve, reject });
      this.#post({ type: "command", id: this.#lastId, name, args });
    });
  }

  #post(message: ToWorker, transfer: Transferable[] = []): void {
    this.#worker?.postMessage(message, transfer);
  }

  #receive(message: FromWorker): void {
    switch (message.type) {
      case "state":
        batch(() => this.#setState(message.value));
        break;
      case "live":
        this.#setLive(message.value);
        break;
      case "notice":
        this.onNotice(message.value);
        break;
      case "reply": {
        const pending = this.#pending.get(message.id);
        this.#pending.delete(message.id);
        if (message.error) pending?.reject(new (message.cancelled ? Cancelled : Error)(message.error));
        else pending?.resolve(message.value);
        break;
      }
      case "wantStill":
        void this.camera.sendStill();
        break;
      case "preview":
        this.#preview(message.image);
        break;
      case "dead":
        this.#die(message.reason);
        break;
    }
  }

  #setState(state: State): void {
    const old = this.state.value;
    if (state.source?.kind !== old?.source?.kind) {
      this.live.value = this.#drawn.value = null;
      if (state.source && state.source.kind !== "camera") this.camera.close();
    }
    // A reading's scores are in the order of the labels that it was made with.
    const about = (of: State | null) => JSON.stringify([of?.project.id, of?.erasures, of?.model?.labels]);
    if (state.source?.stalled || about(state) !== about(old)) this.live.value = null;
    this.state.value = state;
    this.phase.value = "ready";
  }

  #setLive(live: Live): void {
    const delay = Date.now() - live.captured;
    this.live.value = { ...live, delay };
    // A PerformanceObserver sees each measure; none is kept.
    performance.measure("egolens:label", { end: performance.now(), duration: Math.max(delay, 0) });
    performance.clearMeasures("egolens:label");
  }

  #preview(image: ImageBitmap): void {
    const kind = this.state.value?.source?.kind;
    if (kind && kind !== "camera") {
      const canvas = this.#canvas;
      if (canvas.width !== image.width) canvas.width = image.width;
      if (canvas.height !== image.height) canvas.height = image.height;
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      this.#drawn.value ??= canvas.captureStream();
    }
    image.close();
  }
}
