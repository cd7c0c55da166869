import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import puppeteer, { type ElementHandle } from "puppeteer-core";

/** Driver is the little that a smoke test needs of a browser that Playwright cannot drive. */
interface Driver {
  open(url: string): Promise<void>;
  /** Returns the value of a JavaScript expression in the page. */
  evaluate(expression: string): Promise<unknown>;
  upload(selector: string, path: string): Promise<void>;
  close(): Promise<void>;
}

/** Starts Firefox, whose camera shows a changing colour. */
export async function firefox(executablePath: string): Promise<Driver> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    timeout: 0,
    extraPrefsFirefox: { "media.navigator.streams.fake": true, "media.navigator.permission.disabled": true },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  return {
    open: async (url) => void (await page.goto(url)),
    evaluate: (expression) => page.evaluate(expression),
    upload: async (selector, path) => ((await page.$(selector)) as ElementHandle<HTMLInputElement>).uploadFile(path),
    close: () => browser.close(),
  };
}

/** Starts WebKitGTK through its WebDriver server, on a virtual display since it has no headless mode. */
export async function webKit(driverPath: string): Promise<Driver> {
  const port = await freePort();
  const { pid } = spawn("xvfb-run", ["--auto-servernum", driverPath, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const call = async <T>(method: string, path: string, body?: object): Promise<T> => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  };
  const stop = () => void (pid && process.kill(-pid));
  try {
    await expect(() => call("GET", "status")).toPass({ timeout: 120_000 });
    const { sessionId } = await call<{ sessionId: string }>("POST", "session", { capabilities: {} });
    const post = <T>(path: string, body: object) => call<T>("POST", `session/${sessionId}/${path}`, body);
    return {
      open: (url) => post("url", { url }),
      evaluate: (expression) => post("execute/sync", { script: `return ${expression}`, args: [] }),
      async upload(selector, path) {
        const [element] = Object.values(await post<object>("element", { using: "css selector", value: selector }));
        await post(`element/${element}/value`, { text: path });
      },
      close: () => call<void>("DELETE", `session/${sessionId}`).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}
