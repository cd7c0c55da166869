import { side } from "./jpeg";

/** The relay gives up on a call after 30 seconds, and its reason says more than a timeout would. */
const patienceMilliseconds = 35_000;

/** The error of a request that the server has refused. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Asks the server. Rejects with the cause and the remedy, unless the answer is good or has a status that is expected. */
export async function ask(address: string | URL, init?: RequestInit, expected?: number): Promise<Response> {
  const response = await fetch(address, init).catch((cause) => {
    throw new Error(
      "the computer that runs egolens is not answering; check that it is awake, and on the same network",
      {
        cause,
      },
    );
  });
  if (response.ok || response.status === expected) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? `the server answered with status ${response.status}; try again`, response.status);
}

/** Classroom is the browser's part in rooms: see wasm/bridge/classroom.go. */
export class Classroom {
  /** The websocket of a room's host. */
  readonly relay: string;
  readonly #api: string;
  readonly #preview: (image: ImageBitmap) => void;

  /** `socket` is the extractor's, beside which the other routes lie. */
  constructor(socket: string, preview: (image: ImageBitmap) => void) {
    this.relay = new URL("rooms", socket).href;
    this.#api = socket.replace(/^ws/, "http");
    this.#preview = preview;
  }

  call(code: string, key: string, body: Uint8Array<ArrayBuffer>, signal: AbortSignal): Promise<Uint8Array | null> {
    return callRoom(new URL(`rooms/${code}`, this.#api), key, body, signal);
  }

  async speed(backbone: string, signal: AbortSignal): Promise<number> {
    const response = await ask(new URL(`backbones/${backbone}/speed?room`, this.#api), { signal });
    return (await response.json()).rate;
  }

  async show(frame: Uint8Array<ArrayBuffer>, aspect: number): Promise<void> {
    const size = { resizeWidth: Math.round(side * aspect), resizeHeight: side, resizeQuality: "medium" } as const;
    this.#preview(await createImageBitmap(new Blob([frame], { type: "image/jpeg" }), size));
  }
}

/** Returns the host's answer to a guest's call, or null if the room has closed. */
export async function callRoom(room: string | URL, key: string, body: BodyInit, signal?: AbortSignal) {
  const closed = 410;
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), patienceMilliseconds);
  signal?.addEventListener("abort", () => controller.abort());
  try {
    const init = { method: "POST", headers: { "Egolens-Guest": key }, body, signal: controller.signal };
    const response = await ask(room, init, closed);
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : null;
  } finally {
    clearTimeout(timer);
  }
}
