import { chromium } from "@playwright/test";
import { chromiumPath, fakeCamera } from "../support/browser";
import { type Clips, joinClips, readClips } from "../support/clips";
import { expect, findFootage, footage, long } from "../support/harness";
import { egolens } from "../support/server";
import { Studio } from "../support/studio";
import { taughtActivities, test } from "../support/taught";

/** Teaches from some people, and names a stranger's actions from files and from a webcam, before and after a reload. */
async function recogniseStranger(clips: Clips, activities: string[], teachers: string[], stranger: string) {
  const files = activities.map((activity) => clips.path(activity, stranger));
  const webcam = await joinClips(test.info().outputPath("webcam.y4m"), files.slice(-2), 5);
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: fakeCamera(webcam) });
  try {
    const studio = new Studio(await browser.newPage());
    await studio.page.goto("./");
    await studio.teach(clips, activities, teachers);

    for (const visit of ["first", "after a reload"]) {
      await test.step(visit, async () => {
        for (const [index, file] of files.entries()) {
          expect(await studio.review(file)).toBe(activities[index]);
          await studio.button("Close the file").click();
        }
        await studio.show("Live");
        await studio.button("Turn on the camera").click();
        for (const activity of activities.slice(-2)) await expect(studio.label).toHaveText(activity);
        await expect(studio.page.getByRole("img", { name: "Flow picture" })).toBeVisible();
        await studio.page.reload();
        await expect(studio.button(/^Take \d+$/)).toHaveCount(activities.length * teachers.length);
      });
    }

    const model = await studio.save("Projects", "Export model only", test.info().outputPath("model.egolens"));
    const answers: { label: string }[] = JSON.parse(await egolens("classify", model, ...files, "--json"));
    expect(answers.map(({ label }) => label)).toEqual(activities);
  } finally {
    await browser.close();
  }
}

test("a model of some people names another's actions, as classify does", async () => {
  const clips = await readClips(footage("weizmann"));
  await recogniseStranger(clips, clips.activities, clips.people.slice(0, 4), "p5");
});

test("a model of some drawn figures names another's actions, as classify does", async ({ drawn }) => {
  if (findFootage("weizmann")) long();
  await recogniseStranger(drawn, taughtActivities, drawn.people.slice(0, -1), drawn.people.at(-1) ?? "");
});
