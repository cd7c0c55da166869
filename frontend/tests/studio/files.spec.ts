import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ffmpeg, joinClips } from "../support/clips";
import { expect, expectAccessible } from "../support/harness";
import { test } from "../support/taught";

test("a video's episodes are tied to its player, exported and taught from", async ({ page, taught, drawn }, info) => {
  const clips = ["waving", "squatting"].map((activity) => drawn.path(activity, drawn.people[0] ?? ""));
  // No browser reads AVI, so this one goes through the server.
  await taught.review(await joinClips(info.outputPath("day.avi"), clips, 5));
  const episodes = page.getByRole("list", { name: "Episodes" }).getByRole("button");
  await expect(episodes.first()).toContainText("waving");
  await expect(episodes.last()).toContainText("squatting");

  const video = page.getByLabel("day.avi");
  await expect(video).toHaveJSProperty("readyState", 4);
  await episodes.last().click();
  await expect.poll(() => video.evaluate(({ currentTime }: HTMLVideoElement) => currentTime)).toBeGreaterThan(3);

  const exported = async (item: string) =>
    readFile(await taught.save("Export the episodes", item, info.outputPath("export")), "utf8");
  expect(await exported("Spreadsheet (CSV)")).toMatch(/start,end,label.*\n0\.000,[\d.]+,waving,/);
  expect(await exported("Subtitles (WebVTT)")).toMatch(/^WEBVTT\n\n00:00:00\.000 --> [\d:.]+\nwaving\n/);

  const timeline = page.getByRole("slider", { name: "Timeline of the file" });
  await taught.button("Clear the mark").click();
  await timeline.press("Home");
  for (let step = 0; step < 5; step++) await timeline.press("Shift+ArrowRight");
  await taught.button("waving", page.getByRole("group", { name: "Teach from the marked stretch" })).click();
  await expect(taught.takes("waving")).toHaveCount(3);
  await expect(page.getByText("have changed since this file was looked at")).toBeVisible();
});

test("a video that is marked as fully labelled teaches a model along time", async ({ page, studio, drawn }, info) => {
  const video = (name: string, person: number, activities: string[]) =>
    joinClips(
      info.outputPath(name),
      activities.map((activity) => drawn.path(activity, drawn.people[person] ?? "")),
      5,
    );
  const [first, second] = await Promise.all([
    video("first.mp4", 0, ["waving", "squatting", "waving", "squatting"]),
    video("second.mp4", 1, ["squatting", "waving"]),
  ]);
  await studio.button("Start from videos or photos").click();
  await studio.addActivity("waving");
  await studio.show("Files");
  await studio.choose(() => studio.button("Choose a video").click(), first);

  const timeline = page.getByRole("slider", { name: "Timeline of the file" });
  for (const [index, [from, to]] of (
    [
      [0.001, 0.25],
      [0.5, 0.75],
    ] as const
  ).entries()) {
    await timeline.hover();
    const { x = 0, y = 0, width = 0 } = (await timeline.boundingBox()) ?? {};
    await page.mouse.move(x + from * width, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + to * width, y + 10);
    await page.mouse.up();
    await expect(studio.button("No activity")).toBeVisible();
    await studio.button("waving", page.getByRole("group", { name: "Teach from the marked stretch" })).click();
    await expect(studio.takes("waving")).toHaveCount(index + 1);
  }
  await expect(page.getByText("The rest is unknown.")).toBeVisible();
  await studio.button("Mark as fully labelled").click();
  await expect(page.getByRole("img", { name: "Your labels" })).toHaveText("wavingNo activitywavingNo activity");
  await expect(studio.activity("No activity")).toContainText("learns along time");
  await studio.trained();
  await expectAccessible(page);

  await studio.button("Close the file").click();
  await studio.review(second);
  const episodes = page.getByRole("list", { name: "Episodes" }).getByRole("button");
  await expect(episodes.first()).toContainText("No activity");
  await expect(episodes.last()).toContainText("waving");
});

test("reading a long video shows progress, and can be cancelled", async ({ page, taught, drawn }, info) => {
  const video = info.outputPath("long.mp4");
  await ffmpeg("-stream_loop", "500", "-i", drawn.path("waving", drawn.people[0] ?? ""), "-c", "copy", video);
  await taught.show("Files");
  await taught.choose(() => taught.button("Choose a video").click(), video);
  await expect(page.getByRole("heading", { name: "long.mp4" })).toBeVisible();
  await expect(page.getByRole("progressbar", { name: "Reading long.mp4" })).toBeVisible();
  await taught.button("Cancel").click();
  await expect(page.getByText("Part of the file has not been looked at")).toBeVisible();
  await expect(page.getByTitle("Export the episodes")).toBeHidden();
});

test("a folder of photos lies on the timeline, by time where its photos tell it", async ({
  page,
  taught,
  drawn,
}, info) => {
  const folder = info.outputPath("afternoon");
  await mkdir(folder);
  await ffmpeg("-i", drawn.path("squatting", drawn.people[0] ?? ""), "-frames:v", "3", join(folder, "%d.jpg"));
  await writeFile(info.outputPath("bad.mp4"), "no video");
  await taught.show("Files");
  await taught.choose(() => taught.button("Choose a video").click(), info.outputPath("bad.mp4"));
  await expect(taught.alert).toContainText("bad.mp4");
  await taught.choose(() => taught.button("Choose a folder").click(), folder);
  await expect(page.getByRole("list", { name: "Episodes" }).getByRole("button").last()).toContainText("–3");
  await taught.button("Next photo").click();
  await expect(page.getByRole("img", { name: "Number 2 of afternoon" })).toBeVisible();
  await expect(taught.alert).toBeHidden();

  for (const n of [1, 2, 3]) await rename(join(folder, `${n}.jpg`), join(folder, `IMG_2024050${n}_140${n}00.jpg`));
  await taught.button("Close the file").click();
  await taught.choose(() => taught.button("Choose a folder").click(), folder);
  await expect(page.getByRole("list", { name: "Episodes" }).getByRole("button").last()).toContainText("3 May 14:03");
  await expect(page.getByRole("slider", { name: "Timeline of the file" })).toHaveAttribute(
    "aria-valuetext",
    /^1 May 14:01/,
  );
});
