import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { DayEvent, Span } from "../src/library/types";
import { expect, footage } from "./support/harness";
import { at, type Library, test } from "./support/library";

type Truth = Span & { activity: string };

async function rowsOf(table: string): Promise<string[][]> {
  const lines = (await readFile(footage(table), "utf8")).trim().split(/\r?\n/);
  return lines.slice(1).map((line) => line.split(","));
}

/** Returns a measure's floor from the table that the Go tests use. */
async function floor(measure: string): Promise<number> {
  const table = await readFile(new URL("../../shared/testkit/floors.tsv", import.meta.url), "utf8");
  const rows = table.split("\n").map((line) => line.split("\t"));
  return Number(rows.find(([name]) => name === measure)?.[1]);
}

const find = <T extends Span>(spans: T[], time: number) => spans.find(({ start, end }) => start <= time && time < end);

/** Returns the share of the times with a true activity, and no person's label, that have the right proposal. */
function proposedRightly(events: DayEvent[], truths: Truth[], times: number[]): number {
  const asked = times.filter((time) => {
    const event = find(events, time);
    return find(truths, time) && (event?.proposed || !event?.activity);
  });
  const share =
    asked.filter((time) => find(events, time)?.activity === find(truths, time)?.activity).length / asked.length;
  console.log(`${(share * 100).toFixed(1)}% of ${asked.length} proposed rightly`);
  return share;
}

/** Overrules the first event to check, finds that in the export, and deletes it. */
async function correctExportAndDelete(library: Library): Promise<void> {
  const { page } = library;
  await page.keyboard.press("n");
  await library.label("corrected");
  const before = await library.day();
  const corrected = before.events.find(({ activity, proposed }) => activity === "corrected" && !proposed);
  if (!corrected) throw new Error("the correction was not saved");
  expect(await library.export("csv")).toMatch(/T[\d:.]+\+01:00,.*corrected.*Ada/);

  await library.goTo(corrected.start);
  await library.button("More for this moment").click();
  await library.button("Delete this event").click();
  await library.button("Delete for good").click();
  await expect(page.getByText(/^Deleted /)).toBeVisible();
  const after = await library.day();
  const gone = before.moments.filter(({ id }) => !after.moments.some((moment) => moment.id === id));
  expect(gone).toEqual(expect.arrayContaining(before.moments.filter(({ time }) => find([corrected], time))));
  expect(gone.length).toBeGreaterThan(0);
  expect((await page.request.get(`${library.server.url}api/library/thumbnails/${gone[0]?.id}`)).status()).toBe(404);
  expect(await library.export("csv")).not.toContain("corrected");
}

test("one event of each activity is enough to propose a real day", async ({ library }) => {
  const photos = footage("edub-day/photos");
  const truths = (await rowsOf("edub-day/activities.csv")).map(([, activity = "", start = "", end = ""]) => ({
    activity,
    start: at(start),
    end: at(end) + 1,
  }));
  const times = (await readdir(photos)).map((name) => at(name.replace(/(..)(..)(..).*/, "$1:$2:$3")));
  await library.claim(await library.ownersLink(), "Ada");
  await library.importUndated("Choose a folder", photos);
  await expect(library.report()).toContainText(`${times.length} files added`);

  // For each activity a person would pick the event that most plainly shows it.
  const { events } = await library.day();
  for (const activity of new Set(truths.map(({ activity }) => activity))) {
    const plainness = (event: Span) =>
      times
        .filter((time) => find([event], time))
        .reduce((sum, time) => sum + (find(truths, time)?.activity === activity ? 1 : -3), 0);
    const [best] = events.toSorted((a, b) => plainness(b) - plainness(a));
    if (best) await library.select({ start: best.start, end: best.end - 1 });
    await library.label(activity);
  }
  expect(proposedRightly((await library.day()).events, truths, times)).toBeGreaterThanOrEqual(
    await floor("page, a day of photos: right"),
  );
  await correctExportAndDelete(library);
});

test("a first-person video plays, and is labelled, proposed, exported and cut", async ({ library, page }) => {
  const name = "S2_Cheese_C1.mp4";
  const rows = (await rowsOf("gtea/segments.csv")).filter(([path]) => path === name);
  await library.claim(await library.ownersLink(), "Ada");
  await library.importUndated("Choose files", join(footage("gtea"), name));
  const [video] = (await library.day()).recordings;
  const timeOf = (seconds = "") => (video?.start ?? 0) + Math.round(Number(seconds) * 1000);
  const truths = rows.map(([, activity = "", start, end]) => ({ activity, start: timeOf(start), end: timeOf(end) }));

  await library.goTo(timeOf("10"));
  const played = () => page.locator("video").evaluate((video: HTMLVideoElement) => video.currentTime);
  await expect.poll(played).toBeCloseTo(10, 0);
  await page.keyboard.press("Space");
  const cursor = async () =>
    Number(await page.getByRole("slider", { name: "This video" }).getAttribute("aria-valuenow"));
  await expect.poll(cursor).toBeGreaterThan(timeOf("10.5") / 1000);
  await page.locator("video").evaluate((video: HTMLVideoElement) => video.pause());

  const activities = new Set(truths.map(({ activity }) => activity));
  for (const activity of activities) {
    const first = truths.find((truth) => truth.activity === activity);
    if (first) await library.select(first);
    await library.label(activity);
  }
  const { events, moments } = await library.day();
  const times = moments.map(({ time }) => time + 500);
  expect(proposedRightly(events, truths, times)).toBeGreaterThanOrEqual(
    await floor("page, a video of fine actions: right"),
  );
  await correctExportAndDelete(library);
});
