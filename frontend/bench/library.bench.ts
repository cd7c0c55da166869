// These open the Libraries that `make bench JOBS='growth/day growth/overview'` generates and keeps.
import { cp, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { test as bench, date, type Library, password } from "../tests/support/library";
import { quantile, report, tabMemory } from "./measure";

const labelled = '.events .label[data-source="person"]';
const kept = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "egolens", "bench");

/** Has the server serve a copy of a kept Library, and signs in to it. */
async function serve({ server, page }: Library, name: string): Promise<void> {
  await server.stop();
  await rm(server.data, { recursive: true });
  await cp(join(kept, name), server.data, { recursive: true });
  await server.start();
  await page.request.post(`${server.url}api/library/sign-in`, { data: { name: "owner", password } });
}

/** Loads a view afresh, and returns the milliseconds until a selector matches and the pictures on screen have come. */
async function open({ server, page }: Library, place: string, selector: string): Promise<number> {
  await page.goto("about:blank");
  await page.goto(`${server.url}library.html#${place}`, { waitUntil: "commit" });
  const opened = await page.waitForFunction((selector) => {
    const awaited = (image: HTMLImageElement) => !image.complete && image.getBoundingClientRect().top < innerHeight;
    return document.querySelector(selector) && ![...document.images].some(awaited) && performance.now();
  }, selector);
  return Number(await opened.jsonValue());
}

/** Returns the milliseconds from a key to the first frame in which so many elements match a selector. */
function press(page: Page, key: string, selector = "html", matches = 1): Promise<number> {
  return page.evaluate(
    async ({ key, selector, matches }) => {
      const start = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      do await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      while (document.querySelectorAll(selector).length < matches);
      return performance.now() - start;
    },
    { key, selector, matches },
  );
}

for (const photos of [2000, 20_000]) {
  bench(`a day of ${photos} photos`, async ({ library, page, browser }) => {
    await serve(library, `library-${photos}-photos`);
    report("load to pictures on screen", await open(library, `view=day&date=${date}`, ".strip img"), "ms");

    const [moves, labels, proposals]: [number[], number[], number[]] = [[], [], []];
    for (let n = 0; n < 40; n++) moves.push(await press(page, "ArrowDown"));
    for (let n = 0; n < 5; n++) {
      await press(page, "n");
      labels.push(await press(page, "1", labelled, (await page.locator(labelled).count()) + 1));
      proposals.push(await press(page, "", '.events[aria-busy="false"]'));
    }
    report("key to next event, 95th percentile", quantile(moves, 0.95), "ms");
    report("key to label on screen, median", quantile(labels, 0.5), "ms");
    report("then to new proposals, median", quantile(proposals, 0.5), "ms", 2000);

    const { frames, pictures } = await page.evaluate(async () => {
      for (const unfold of document.querySelectorAll<HTMLElement>('[aria-label^="Show all"]')) unfold.click();
      const frame = () => new Promise<number>(requestAnimationFrame);
      let [last, pictures] = [await frame(), 0];
      const frames: number[] = [];
      for (let top = 0; top < 20_000; top += 100) {
        scrollTo(0, top);
        const now = await frame();
        frames.push(now - last);
        [last, pictures] = [now, Math.max(pictures, document.images.length)];
      }
      return { frames, pictures };
    });
    report("frame while scrolling with every event unfolded, 95th percentile", quantile(frames, 0.95), "ms");
    report("most pictures in the page at once", pictures, "");
    const steps: number[] = [];
    for (let n = 0; n < 20; n++) steps.push(await press(page, "ArrowRight"));
    report("key to next picture then, median", quantile(steps, 0.5), "ms");
    report("the tab's memory", await tabMemory(browser), "MB");
  });
}

/** The other views, each with what it shows once it is loaded. */
const views = {
  "": ".date img",
  month: ".band",
  week: ".rows img",
  clips: ".clips img",
  review: ".hit img",
  results: ".plot",
  activities: ".lines li",
};

for (const days of [30, 300]) {
  bench(`${days} days`, async ({ library, browser }) => {
    await serve(library, `library-${days}-short-days`);
    for (const [view, selector] of Object.entries(views)) {
      report(`load ${view || "the calendar"}`, await open(library, `view=${view}`, selector), "ms");
    }
    report("the tab's memory", await tabMemory(browser), "MB");
  });
}

bench("a month of 2,000-photo days", async ({ library, page }) => {
  await serve(library, "library-70-days");
  report("load the month afresh", await open(library, `view=month&date=${date}`, ".band"), "ms");
  const times: number[] = [];
  for (let n = 0; n < 9; n++) {
    await page.getByRole("link", { name: "Favourites" }).click();
    await page.getByRole("heading", { name: "Favourites", exact: true }).waitFor();
    times.push(
      await page.evaluate(async (place) => {
        const start = performance.now();
        location.assign(place);
        do await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        while (!document.querySelector(".band"));
        return performance.now() - start;
      }, `#view=month&date=${date}`),
    );
  }
  report("open the month from another view, median", quantile(times, 0.5), "ms", 300);
});
