import { basename } from "node:path";
import type { Page } from "@playwright/test";
import type { Commands, Picked } from "../../src/engine/commands";
import type { FromWorker } from "../../src/engine/messages";
import type { Live, State } from "../../src/engine/types";

/** What `tap` leaves in a page: its engine, without the controls in between. */
export interface Tap {
  state?: State;
  live?: Live;
  /** How many live samples have come. */
  samples: number;
  worker?: Worker;
  send<Name extends keyof Commands>(
    name: Name,
    ...args: Parameters<Commands[Name]>
  ): Promise<ReturnType<Commands[Name]>>;
}

declare global {
  var engine: Tap;
}

/** An init script that listens in on the page's worker, and lets tests send it commands. */
export function tap(): void {
  // The page's own commands count up from 1.
  let id = 0;
  const replies = new Map<number, (reply: { value?: unknown; error?: string }) => void>();
  const send = (name: string, args: unknown) =>
    new Promise((resolve, reject) => {
      replies.set(--id, ({ value, error }) => (error ? reject(new Error(error)) : resolve(value)));
      engine.worker?.postMessage({ type: "command", id, name, args });
    });
  globalThis.engine = { samples: 0, send: send as Tap["send"] };
  globalThis.Worker = class extends Worker {
    constructor(address: string | URL, options?: WorkerOptions) {
      super(address, options);
      engine.worker = this;
      this.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
        if (data.type === "state") engine.state = data.value;
        if (data.type === "live") Object.assign(engine, { live: data.value, samples: engine.samples + 1 });
        if (data.type === "reply") replies.get(data.id)?.(data);
      });
    }
  };
}

/** Opens the Studio with a tap on its engine. */
export async function openTapped(page: Page): Promise<void> {
  await page.addInitScript(tap);
  await page.goto("./");
  await started(page);
}

export async function started(page: Page): Promise<void> {
  await page.waitForFunction(() => engine.state);
}

export function state(page: Page): Promise<State> {
  return page.evaluate(() => engine.state as State);
}

/** Hands the page files on disk, as a file chooser would, each in a folder of this name. */
export async function pick(page: Page, folder: string, paths: string[]) {
  const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
  await input.evaluate((element) => element.toggleAttribute("multiple"));
  await input.setInputFiles(paths);
  return input.evaluateHandle(
    (element, names): Picked[] => [...(element.files ?? [])].map((file, i) => ({ file, path: names[i] ?? "" })),
    paths.map((path) => `${folder}/${basename(path)}`),
  );
}

/** Makes takes of an activity, and returns the messages for the files that were skipped. */
export async function addFiles(page: Page, activity: string, paths: string[]): Promise<string[]> {
  return page.evaluate(
    (files) => engine.send("addFiles", { files }).then(({ skipped = [] }) => skipped),
    await pick(page, activity, paths),
  );
}
