import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import type { BrowserContextOptions, Page } from "@playwright/test";
import { ffmpeg } from "../support/clips";
import { addFiles, openTapped, started, state } from "../support/engine";
import { expect, test } from "../support/harness";

type StorageState = Exclude<BrowserContextOptions["storageState"], string | undefined>;

test("a database of format 1 opens whole", async ({ browser, server }) => {
  // Playwright's storageState of a browser that had imported wasm/project/testdata/v1.egolens-project.
  const sample = gunzipSync(await readFile(new URL("testdata/indexeddb-v1.json.gz", import.meta.url)));
  const { origins } = JSON.parse(sample.toString()) as StorageState;
  const storageState = { cookies: [], origins: origins.map((o) => ({ ...o, origin: new URL(server.url).origin })) };
  const page = await browser.newPage({ baseURL: server.url, storageState });
  await openTapped(page);

  const { project, model, quality, training } = await state(page);
  expect([project.name, project.takes.length, training]).toEqual(["Sample", 4, false]);
  expect(model?.labels).toEqual(["squatting", "waving"]);
  expect(quality?.heldOut).toBe("person");
  const id = project.takes.find((take) => take.pictures)?.id ?? "";
  const width = page.evaluate(
    async (id) => (await createImageBitmap(await engine.send("takeFrame", { id }))).width,
    id,
  );
  expect(await width).toBe(448);
  await page.close();
});

test("a newer database is refused and left alone", async ({ page }) => {
  await page.goto("healthz");
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        const request = indexedDB.open("egolens", 1000);
        request.onsuccess = () => resolve(request.result.close());
      }),
  );
  await page.goto("./");
  await expect(page.getByText("a newer egolens stored this browser's projects")).toBeVisible();
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([{ name: "egolens", version: 1000 }]);
});

async function setQuota(page: Page, origin: string, quotaSize: number): Promise<void> {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(origin).origin, quotaSize });
}

test("a full quota loses nothing", async ({ page, server }, info) => {
  const video = info.outputPath("a.mp4");
  await ffmpeg("-f", "lavfi", "-i", "testsrc2=size=160x120:duration=1", video);
  await page.goto("healthz");
  await setQuota(page, server.url, 50_000);
  await openTapped(page);
  expect(await addFiles(page, "any", [video])).toEqual([]);
  await expect(page.getByText("storage is full")).toBeVisible();
  expect(await page.evaluate(async () => (await engine.send("exportProject")).size)).toBeGreaterThan(100_000);

  const second = await page.context().newPage();
  await second.goto("./");
  await second.getByRole("button", { name: /here/i }).click();
  await expect(second.getByText("holds unsaved work")).toBeVisible();
  await second.close();

  await setQuota(page, server.url, 1e9);
  await page.waitForFunction(() => engine.state?.storage.unsaved === 0);
  await page.reload();
  await started(page);
  expect((await state(page)).project.takes).toHaveLength(1);
});

test("an engine that does not load shows in the page", async ({ page }) => {
  await page.context().route("**/*.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByText("The Studio has stopped")).toBeVisible();
});
