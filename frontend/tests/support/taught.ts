import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Clips, drawClips } from "./clips";
import { test as base } from "./harness";
import { Studio } from "./studio";

/** The activities of the taught project. Two figures have done each once. */
export const taughtActivities = ["waving", "jumping jacks", "squatting"];

/**
 * The harness's test, with `studio`, an empty Studio; `taught`, a Studio that has a model; `drawn`, clips of drawn
 * figures; and `project`, the file that `taught` opens, which is made once for all tests.
 */
export const test = base.extend<{ studio: Studio; taught: Studio }, { drawn: Clips; project: string }>({
  drawn: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "egolens-drawn-"));
      await use(await drawClips(join(folder, "clips"), 4));
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  project: [
    async ({ browser, server, drawn }, use) => {
      const studio = new Studio(await browser.newPage());
      studio.page.setDefaultTimeout(0);
      await studio.page.goto(server.url);
      await studio.teach(drawn, taughtActivities, drawn.people.slice(0, 2));
      const path = join(drawn.folder, "..", "taught.egolens-project");
      await studio.save("Projects", "Export project, with pictures", path);
      await studio.page.close();
      await use(path);
    },
    { scope: "worker" },
  ],
  studio: async ({ page }, use) => {
    await page.goto("./");
    await use(new Studio(page));
  },
  taught: async ({ studio, project }, use) => {
    await studio.importFile(project);
    await studio.trained();
    await use(studio);
  },
});
