import { mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { ffmpeg } from "../tests/support/clips";
import { test as bench, date } from "../tests/support/library";
import { egolens } from "../tests/support/server";
import { quantile, report } from "./measure";

const photos = 3000;

/** Writes a day of test patterns, one every 20 s, whose colours and turn change every 50. */
async function writeDay(folder: string): Promise<void> {
  const scenes = "hue=h='floor(n/50)*137',rotate='floor(n/50)*2'";
  await ffmpeg(
    "-f",
    "lavfi",
    "-i",
    "testsrc2=320x240",
    "-vf",
    scenes,
    "-frames:v",
    `${photos}`,
    join(folder, "%d.jpg"),
  );
  for (let n = 1; n <= photos; n++) {
    const clock = new Date((6 * 3600 + 20 * n) * 1000).toISOString().slice(11, 19).replaceAll(":", "");
    await rename(join(folder, `${n}.jpg`), join(folder, `${clock}.jpg`));
  }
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

bench("a day of 3,000 photos", async ({ library, page }) => {
  const folder = await mkdtemp(join(tmpdir(), "egolens-day-"));
  await writeDay(folder);
  await egolens("import", folder, "--date", date, "--zone", "Europe/Madrid", "--data", library.server.data);
  await rm(folder, { recursive: true });
  await library.claim(await library.ownersLink(), "Ada");
  await library.goTo();
  await library.label("one");
  await library.label("two");

  await page.reload({ waitUntil: "commit" });
  const opened = await page.waitForFunction(() => {
    const shown = [...document.querySelectorAll<HTMLImageElement>(".strip img")];
    return shown.length > 24 && shown.slice(0, 24).every((image) => image.complete) && performance.now();
  });
  report("reload to pictures on screen", Number(await opened.jsonValue()), "ms");

  const [moves, labels, proposals]: [number[], number[], number[]] = [[], [], []];
  for (let n = 0; n < 40; n++) moves.push(await press(page, "ArrowDown"));
  for (let n = 1; n <= 5; n++) {
    labels.push(await press(page, "1", '.events .label[data-source="person"]', 2 + n));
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
    for (let top = 0; top < document.body.scrollHeight; top += 100) {
      scrollTo(0, top);
      const now = await frame();
      frames.push(now - last);
      [last, pictures] = [now, Math.max(pictures, document.images.length)];
    }
    return { frames, pictures };
  });
  report("frame while scrolling every photo, 95th percentile", quantile(frames, 0.95), "ms");
  report("most pictures in the page at once", pictures, "");
});
