import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const binary = resolve(import.meta.dirname, "../../../bin/egolens");

/** Runs an egolens command to its end and returns its standard output. */
export async function egolens(...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(binary, args, { maxBuffer: 1 << 28 });
  return stdout;
}

/** A running `egolens serve`, on a free port and with a data folder of its own. */
export class Server {
  /** The address of the Studio, ending in a slash. */
  url = "";
  /** All that the server has printed, on both streams. */
  output = "";
  private child?: ChildProcess;

  private constructor(
    readonly data: string,
    private readonly args: string[],
    private readonly env: Record<string, string>,
  ) {}

  /** Starts a server; args are further flags of `serve`. */
  static launch(...args: string[]): Promise<Server> {
    return Server.launchWith({}, ...args);
  }

  /** Starts a server with further environment variables. */
  static async launchWith(env: Record<string, string>, ...args: string[]): Promise<Server> {
    const server = new Server(await mkdtemp(join(tmpdir(), "egolens-")), args, env);
    await server.start();
    return server;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Starts the server, after a stop on the port that it had before. */
  async start(): Promise<void> {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = spawn(binary, ["serve", "--no-open", "--listen", listen, "--data", this.data, ...this.args], {
      env: { ...process.env, ...this.env },
    });
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        this.output += chunk;
      });
    }
    const line = await new Promise<string>((found, failed) => {
      createInterface(child.stdout).once("line", found);
      child.once("error", failed);
      child.once("close", () => failed(new Error(`egolens serve ended early:\n${this.output}`)));
    });
    this.url = new URL(line).href;
  }

  /** Ends the server and waits until it has gone. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.child?.kill(signal)) await once(this.child, "exit");
    this.child = undefined;
  }

  /** Stops the server and removes its data. */
  async close(): Promise<void> {
    await this.stop();
    await rm(this.data, { recursive: true, force: true });
  }
}
