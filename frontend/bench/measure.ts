import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Browser } from "@playwright/test";

/** Prints one figure, beside its target if it has one. */
export function report(what: string, value: number, unit: string, target?: number): void {
  const goal = target === undefined ? "" : ` (target: at most ${target})`;
  console.log(`${what}: ${Number(value.toPrecision(3))} ${unit}${goal}`);
}

/** Returns the value that this share of the values do not exceed. */
export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

/** Returns how long some work takes, in seconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Returns the resident memory of the largest of these processes, in megabytes. */
export async function resident(...pids: (number | undefined)[]): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", pids.join(",")]);
  return (Math.max(...stdout.trim().split(/\s+/).map(Number)) * 1024) / 1e6;
}

/** Returns the resident memory of the browser's largest tab, its workers included, in megabytes. */
export async function tabMemory(browser: Browser): Promise<number> {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  await devtools.detach();
  return resident(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id));
}

/** Returns the largest value that a gauge shows, read every two seconds, while some work goes on. */
export async function peak(gauge: () => Promise<number>, work: Promise<unknown>): Promise<number> {
  const readings = [gauge()];
  const timer = setInterval(() => readings.push(gauge()), 2000);
  await work.finally(() => clearInterval(timer));
  return Math.max(...(await Promise.all(readings)));
}

/** Returns a length in minutes: that which EGOLENS_MINUTES gives, or else this one. */
export function minutes(usual: number): number {
  return Number(process.env.EGOLENS_MINUTES ?? usual);
}
