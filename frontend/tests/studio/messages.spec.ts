import { readFile } from "node:fs/promises";
import { ffmpeg, joinClips } from "../support/clips";
import { expect, expectAccessible } from "../support/harness";
import { egolens } from "../support/server";
import { test } from "../support/taught";

test("an offer to undo goes with its step, and cancelled work says what it left", async ({
  page,
  taught,
  drawn,
}, info) => {
  await taught.takes("waving").first().click();
  await taught.button("Delete take").click();
  // The history has a button called "Undo" too, so the offer is looked for in its toast.
  const offer = page.locator(".toast", { hasText: "Deleted the take" });
  await expect(taught.button("Undo", offer)).toBeVisible();
  await taught.addActivity("stretching");
  expect(await offer.count()).toBe(0);

  const video = info.outputPath("long.mp4");
  await ffmpeg("-stream_loop", "40", "-i", drawn.path("waving", drawn.people[0] ?? ""), "-c", "copy", video);
  await taught.choose(() => taught.button("Add videos or photos", taught.activity("waving")).click(), video);
  await taught.button("Cancel").click();
  await expect(page.getByText("Stopped reading long.mp4. Nothing was added.")).toBeVisible();
  await expect(taught.button("Undo")).toBeHidden();
});

test("performers are named for several takes at once, and an erasure forgets the name", async ({ page, taught }) => {
  await page.getByLabel("Who is performing").fill("Zed");
  await taught.button("Name takes").click();
  for (const name of ["waving", "squatting"]) await taught.dialog.getByLabel(`Take 1 of ${name}`).check();
  await expectAccessible(page);
  await taught.button("Name 2 takes").click();
  await expect(page.getByText("Named Zed as the performer of 2 takes")).toBeVisible();

  await taught.button("Your data").click();
  await taught.button("Erase takes").click();
  await taught.button("Erase takes", page.getByRole("dialog", { name: "Erase takes?" })).click();
  await expect(page.getByLabel("Who is performing")).toHaveValue("");
});

test("the page and classify give the same episodes, on the player's clock and with the file's settings", async ({
  page,
  taught,
  drawn,
}, info) => {
  const clips = ["waving", "squatting"].map((activity) => drawn.path(activity, drawn.people[0] ?? ""));
  const [plain, late] = [await joinClips(info.outputPath("plain.mp4"), clips, 3), info.outputPath("late.mp4")];
  await ffmpeg("-f", "lavfi", "-i", "sine=d=9", "-itsoffset", "3", "-i", plain, "-c:v", "copy", late);
  await taught.show("Live");
  await page.getByRole("radio", { name: "Motion" }).check();
  await taught.review(late);
  await expect(page.getByRole("radio", { name: "Motion" })).toBeChecked();

  const table = await readFile(
    await taught.save("Export the episodes", "Spreadsheet (CSV)", info.outputPath("late.csv")),
    "utf8",
  );
  const rows = table
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","));
  const model = await taught.save("Projects", "Export model only", info.outputPath("motion.egolens"));
  expect(await readFile(model, "latin1")).toContain('"view":{"streams":"motion"}');
  const [{ episodes }] = JSON.parse(await egolens("classify", model, late, "--json", "--no-cache"));
  for (const found of [
    rows.map(([start, end, label]) => ({ start: Number(start), end: Number(end), label })),
    episodes,
  ]) {
    expect(found).toMatchObject([
      { start: expect.closeTo(3, 1), end: expect.closeTo(6, 0), label: "waving" },
      { end: expect.closeTo(9, 1), label: "squatting" },
    ]);
  }
});

test("storage that the browser has dropped is opened again", async ({ page, taught }) => {
  await page.workers()[0]?.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...args) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return transaction.apply(this, args);
    };
  });
  await taught.addActivity("stretching");
  await expect(taught.alert).toBeHidden();
  await page.reload();
  await expect(taught.activity("stretching")).toBeVisible();
});

test("a wake lock that was refused is asked for again at the next tap", async ({ page, taught }) => {
  await page.evaluate(() => {
    navigator.wakeLock.request = async () => {
      if (window.event?.type !== "click") throw new DOMException("not during a tap", "NotAllowedError");
      document.body.dataset.awake = "true";
      return { released: false, release: async () => {} } as WakeLockSentinel;
    };
  });
  await taught.button("Use drawn figures").click();
  await expect(page.getByText("Drawn figure", { exact: true })).toBeVisible();
  await expect(page.locator("body")).not.toHaveAttribute("data-awake");
  await taught.show("Score");
  await expect(page.locator("body")).toHaveAttribute("data-awake");
});
