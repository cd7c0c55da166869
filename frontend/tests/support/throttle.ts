import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** The bytes of one sample's answer with VGG16: 12,288 floats of two bytes. */
const sampleBytes = 24_576;

/** Throttle stands in front of a server, and lets the extractor's answers through at one sample a second. */
export class Throttle {
  url = "";
  on = true;
  readonly #sockets = new Set<Socket>();
  readonly #listener = createServer((page) => this.#serve(page));

  private constructor(private readonly port: number) {}

  static async before(url: string): Promise<Throttle> {
    const throttle = new Throttle(Number(new URL(url).port));
    await once(throttle.#listener.listen(0, "127.0.0.1"), "listening");
    throttle.url = `http://127.0.0.1:${(throttle.#listener.address() as AddressInfo).port}/`;
    return throttle;
  }

  close(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#listener.close();
  }

  async #serve(page: Socket): Promise<void> {
    const server = connect(this.port, "127.0.0.1");
    for (const socket of [page, server]) this.#sockets.add(socket.on("error", () => {}));
    let extracting = false;
    page.once("data", (request) => {
      extracting = request.includes("GET /api/extract");
    });
    page.pipe(server);
    try {
      for await (const chunk of server as AsyncIterable<Buffer>) {
        for (let at = 0; at < chunk.length; at += sampleBytes / 8) {
          const part = chunk.subarray(at, at + sampleBytes / 8);
          if (extracting && this.on) await sleep((1000 * part.length) / sampleBytes);
          page.write(part);
        }
      }
    } catch {
      // A connection that is cut simply ends.
    }
    page.end();
  }
}
