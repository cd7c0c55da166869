import wasmAddress from "../../generated/engine.wasm?url";
import "../../generated/wasm_exec.js";
import { Host, post } from "./host";
import type { ToWorker } from "./messages";

/** What wasm_exec.js defines. */
declare const Go: new () => {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
};

let host: Host | undefined;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "start") {
    host = new Host(data.settings);
    run(host).catch((error: Error) => post({ type: "dead", reason: `${error.message}; reload the page` }));
  } else {
    void host?.receive(data);
  }
});

async function run(host: Host): Promise<void> {
  Object.assign(globalThis, { egolensHost: host });
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch(wasmAddress), go.importObject);
  await go.run(instance);
  throw new Error("its engine ended unexpectedly, perhaps for lack of memory");
}
