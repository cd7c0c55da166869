import { execFileSync } from "node:child_process";
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import type { Clip } from "../src/library/types";
import { ffmpeg } from "./support/clips";
import { expect } from "./support/harness";
import { at, type Library, test } from "./support/library";

test.use({ viewport: { width: 1366, height: 768 } });

test.beforeEach(async ({ library }) => library.claim(await library.ownersLink(), "Ada"));

async function lookBack(library: Library, way: string): Promise<void> {
  await library.tab("Days");
  await library.page.getByRole("navigation", { name: "Ways to look back" }).getByRole("link", { name: way }).click();
}

/** Imports clips of two seconds, named clip8.mp4 and up, which begin at these times in UTC on the tests' date. */
async function importClips(library: Library, folder: string, ...times: string[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [index, time] of times.entries()) {
    const source = ["-f", "lavfi", "-i", `testsrc2=s=160x120:r=10:d=2,hue=h=${40 * index}`, "-pix_fmt", "yuv420p"];
    await ffmpeg(...source, "-metadata", `creation_time=2026-03-01T${time}Z`, join(folder, `clip${index + 8}.mp4`));
  }
  await library.tab("Import");
  await library.choose("Choose a folder", folder);
  await expect(library.report().getByText(/Done|Keep the card/)).toBeVisible();
}

const colourOf = (element: Locator) => element.evaluate((element) => getComputedStyle(element).backgroundColor);

test("a week and a month show days on one clock, and lead to them", async ({ library, page, card }) => {
  await library.importUndated("Choose a folder", card);
  await library.mark(
    { start: at("09:00:00"), end: at("09:24:00"), activity: "travel;driving" },
    { start: at("10:00:00"), end: at("10:24:00"), activity: "<b>mine</b>" },
  );
  const [bands, legend] = [page.locator(".band"), page.getByRole("list", { name: "Legend" })];

  await test.step("a row has its summary, and a click opens the day at that time", async () => {
    await lookBack(library, "Week");
    await expect(page.getByRole("list", { name: "Days" }).getByRole("listitem")).toHaveCount(7);
    const summary = "In 51 min of footage, the main activities were <b>mine</b> (24 min) and driving (24 min).";
    await expect(page.getByText(summary)).toBeVisible();
    await library.expectAccessible();
    await bands.last().hover();
    await expect(page.locator(".peek")).toContainText("10:00–10:24");
    await bands.last().click();
    await expect(page.getByRole("slider", { name: "The day" })).toHaveAttribute("aria-valuetext", /^10:1[12] /);
    await expect(page.getByText(summary)).toBeVisible();
  });

  await test.step("an activity has one colour, also after a rename", async () => {
    const colours = new Set<string>();
    const dot = (name: string) => legend.getByRole("button", { name }).locator(".dot");
    await expect(page.locator(".event .label .dot").last()).not.toHaveCSS("background-color", "rgb(155, 153, 163)");
    colours.add(await colourOf(page.locator(".event .label .dot").last()));
    await library.tab("Results");
    colours.add(await colourOf(dot("mine")));
    await library.call("rename-activity", { from: "<b>mine</b>", to: "reading" });
    await lookBack(library, "Month");
    await expect(dot("reading")).toHaveCSS("background-color", [...colours][0] ?? "");
    colours.add(await colourOf(bands.last()));
    expect(colours.size).toBe(1);

    await legend.getByRole("button", { name: "driving" }).click();
    await expect(page.locator(".band:not([data-faded])")).toHaveCount(1);
    await library.expectAccessible();
  });

  await test.step("an hour that the clocks repeat has two lanes", async () => {
    // Madrid's clocks go back from 03:00 to 02:00 on 25 October, an hour after the first photo.
    const retiming = { recordings: [1], began: "2026-10-25T01:59:00" };
    await library.call("set-clocks", await library.call("preview-clocks", retiming));
    await page.reload();
    await expect(page.getByRole("heading", { name: "October 2026" })).toBeVisible();
    await expect(page.getByText("The clocks went back 1 h")).toBeVisible();
    await page.locator(".band[data-repeated]").click();
    const now = page.getByRole("slider", { name: "The day" });
    await expect(now).toHaveAttribute("aria-valuetext", /^02:1[012] reading/);
    expect(Number(await now.getAttribute("aria-valuenow")) * 1000).toBeGreaterThan(Date.parse("2026-10-25T01:00:00Z"));
  });
});

test("a day of short clips is readable, and their clocks are set together", async ({ library, page }, testInfo) => {
  await importClips(library, testInfo.outputPath("clips"), "08:00:00", "11:00:00", "16:30:00");
  const starts = async () => (await library.call<Clip[]>("clips", null)).map(({ start }) => start);
  const before = await starts();
  const preview = page.getByRole("list", { name: "Preview" }).getByRole("listitem");

  await test.step("the clips fill the timeline, and the label box is in view", async () => {
    await library.goTo();
    const stretches = page.getByRole("slider", { name: "The day" }).locator(".timeline-stretch");
    await expect(stretches).toHaveCount(3);
    const shares = await stretches.evaluateAll((all) =>
      all.map((each) => each.clientWidth / (each.parentElement?.clientWidth ?? 1)),
    );
    expect(Math.min(...shares)).toBeGreaterThan(0.3);
    await expect(page.getByText("Not worn")).toHaveCount(0);
    await expect(page.getByLabel("Activity", { exact: true })).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await stretches.nth(1).click();
    await expect(page.locator(".event[aria-current]")).toContainText("clip9.mp4");
    await library.label("waving");
    await library.tab("Results");
    await expect(page.locator("svg.plot").first()).toContainText("Seconds");
    await expect(page.getByRole("list", { name: "Legend" })).toContainText("waving");
  });

  await test.step("one clock is set, the rest follow, and that can be undone", async () => {
    await lookBack(library, "Clips");
    await expect(page.getByRole("list", { name: "Clips" }).getByRole("link")).toHaveText([/8/, /9/, /10/]);
    await page.getByRole("checkbox", { name: "clip8.mp4" }).click();
    await page.getByRole("checkbox", { name: "clip10.mp4" }).click({ modifiers: ["Shift"] });
    await library.expectAccessible();
    await library.button("Set clocks").click();
    await page.getByLabel("This clip").selectOption("clip9.mp4");
    await page.getByLabel("Really began at").fill("2026-03-01T13:00");
    await expect(preview).toContainText([/09:00:00.*10:00:00/, /12:00:00.*13:00:00/, /17:30:00.*18:30:00/]);
    await library.expectAccessible();
    expect(await starts()).toEqual(before);
    await library.button("Move them").click();
    await expect(page.getByText("Moved 3 clips")).toBeVisible();
    expect(await library.activityAt("13:00:01")).toBe("waving");
    await library.button("Undo").click();
    await expect(page.getByText("Moved 3 clips back")).toBeVisible();
    expect(await starts()).toEqual(before);
  });

  await test.step("a clock that another tab has set stops them all", async () => {
    await library.button("Set clocks").click();
    await page.getByRole("radio", { name: "Shift by an amount" }).check();
    await page.getByLabel("Minutes").fill("5");
    await expect(preview.first()).toContainText("09:05:00");
    const last = (await library.call<Clip[]>("clips", null)).at(-1);
    await library.call("set-clock", { recording: last?.id, zone: last?.zone, correction: 60_000 });
    await library.button("Move them").click();
    await expect(page.getByRole("alert")).toContainText("clip10.mp4 has been moved meanwhile");
    expect((await starts()).slice(0, 2)).toEqual(before.slice(0, 2));
    await expect(preview.last()).toContainText(/17:31:00.*17:36:00/);
  });
});

test("moments become favourites, and a stretch a video", async ({ library, page, card }) => {
  await library.importUndated("Choose a folder", card);

  await test.step("a favourite is listed, leads to its day, and goes in every tab", async () => {
    await library.goTo(at("09:05:00"));
    await page.keyboard.press("v");
    await expect(library.button("Favourite (V)")).toHaveAttribute("aria-pressed", "true");
    const other = await page.context().newPage();
    await other.goto(`${library.server.url}library.html#view=favourites`);
    await other.getByRole("link", { name: "09:05:00" }).click();
    await other.getByRole("button", { name: "Favourite (V)", pressed: true }).click();
    await expect(library.button("Favourite (V)")).toHaveAttribute("aria-pressed", "false");
    await other.close();

    await library.button("Favourite (V)").click();
    await expect(page.getByRole("img", { name: "Favourite" })).toBeVisible();
    await lookBack(library, "Favourites");
    await library.expectAccessible();
    await library.button("Remove 09:05:00 from the favourites").click();
    await expect(page.getByText("No favourites yet")).toBeVisible();
  });

  const open = async () => {
    await library.button("More for this moment").click();
    await library.button("Save as a video").click();
  };

  await test.step("cancelling ends the request, and leaves nothing", async () => {
    await library.select({ start: at("09:20:00"), end: at("10:04:00") });
    await page.route("**/save-excerpt", () => {}, { times: 1 });
    await open();
    await expect(page.getByRole("dialog")).toContainText("12 photos, shown in 3 s");
    await library.expectAccessible();
    const [begun, ended] = [page.waitForRequest(/save-excerpt/), page.waitForEvent("requestfailed")];
    await library.button("Save").click();
    await begun;
    await library.button("Cancel").click();
    expect((await ended).url()).toContain("save-excerpt");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  await test.step("the video has each photo once", async () => {
    await open();
    const path = await library.download(library.button("Save"));
    await expect(page.getByText("egolens-2026-03-01-092000.mp4")).toBeVisible();
    const query = [
      "-v",
      "error",
      "-count_frames",
      "-show_entries",
      "stream=nb_read_frames,duration",
      "-of",
      "csv",
      path,
    ];
    expect(execFileSync("ffprobe", query, { encoding: "utf8" }).trim()).toBe("stream,3.000000,12");
    expect((await readdir(join(library.server.data, "library"))).join()).not.toContain("saving");
  });
});
