import { existsSync } from "node:fs";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { Server } from "./server";

export { expect };

/**
 * Playwright's test with a server, which `page.goto("./")` opens. Tests share the server, so one that stops it must
 * start it again, and one that needs an empty Library launches its own. An uncaught error in the page fails the test.
 */
export const test = base.extend<object, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await Server.launch();
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Returns the path of a file of real footage, or undefined where there is none. */
export function findFootage(name: string): string | undefined {
  const path = process.env.EGOLENS_FOOTAGE && join(process.env.EGOLENS_FOOTAGE, name);
  return path && existsSync(path) ? path : undefined;
}

/** Returns the path of a file of real footage, and skips the test where there is none. */
export function footage(name: string): string {
  const path = findFootage(name);
  test.skip(!path, `needs ${name} in the folder that EGOLENS_FOOTAGE names`);
  return path ?? "";
}

/** Skips the test except under `make test-long`. */
export function long(): void {
  test.skip(!process.env.EGOLENS_LONG, "runs under make test-long");
}

/** Checks that axe finds nothing serious on the page as it stands, and that it does not scroll sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
