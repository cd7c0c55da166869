import { appendFile, copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "./support/harness";
import { at, date, test } from "./support/library";

test.beforeEach(async ({ library, card }) => {
  await library.claim(await library.ownersLink(), "Ada");
  await library.importUndated("Choose a folder", card);
});

test("a deletion names all that will go, and a deleted day leaves every window", async ({
  library,
  page,
  card,
}, testInfo) => {
  const second = testInfo.outputPath("second");
  await mkdir(second);
  for (const name of ["090100.jpg", "090200.jpg", "090300.jpg"]) {
    await copyFile(join(card, name), join(second, name));
    await appendFile(join(second, name), "from another camera");
  }
  await library.importUndated("Choose a folder", second);
  const portions = page.getByRole("list", { name: "What will be deleted" }).getByRole("listitem");

  await test.step("a range lists each camera, and one can be spared", async () => {
    await library.select({ start: at("09:02:00"), end: at("09:05:00") });
    await page.keyboard.press("Delete");
    await expect(portions).toContainText([/card.*4 photos · 09:02–09:05/, /second.*2 photos · 09:02:00–09:03:00/]);
    await library.expectAccessible();
    await page.getByRole("checkbox", { name: /second/ }).uncheck();
    await library.button("Delete for good").click();
    await expect(page.getByText("Deleted 4 photos.")).toBeVisible();
    expect((await library.day()).moments).toHaveLength(51 + 3 - 4);
  });

  await test.step("a photo that another window deletes goes from this one", async () => {
    const [first] = (await library.day()).moments;
    const picture = page.getByRole("img", { name: "09:00:00" });
    await expect(picture).toBeVisible();
    await library.call("delete-moment", first?.id);
    await expect(picture).toBeHidden();
  });

  await test.step("the day goes by its name, with its recordings", async () => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await expect(other.locator("main img").first()).toBeVisible();
    await library.button("More for this day").click();
    await library.button("Delete this day").click();
    await expect(page.getByRole("dialog")).toHaveAccessibleName(/Delete Sunday,? 1 March 2026/);
    await expect(portions).toContainText([/card.*46 photos.*All of it/, /second.*3 photos.*All of it/]);
    await library.button("Delete for good").click();
    await expect(page.getByText("Your days will be here")).toBeVisible();
    await expect(other.getByRole("heading", { name: /^No footage on/ })).toBeVisible();
    await expect(other.locator("main img").or(other.getByRole("alert"))).toHaveCount(0);
  });
});

test("a guest sees the shared day's results, and nothing once it is taken back", async ({
  library: ada,
  page,
  browser,
}) => {
  const bo = await ada.invite("Bo", await browser.newPage());
  await bo.tab("Results");
  await expect(bo.page.getByText("No days yet")).toBeVisible();

  await ada.call("share", { date, guest: "Bo", access: "blind" });
  await ada.goTo();
  await ada.button("Agreement").click();
  await expect(page.getByRole("dialog")).toContainText("Bo has not labelled anything yet");

  await bo.page.reload();
  await expect(bo.page.getByRole("region", { name: "Summary" })).toContainText("Worn in 1 day51 min");
  await expect(bo.page.getByLabel("Whose days").getByRole("option")).toHaveText(["Ada"]);

  await bo.goTo();
  await expect(bo.page.locator("main img").first()).toBeVisible();
  await ada.call("share", { date, guest: "Bo", access: "" });
  await expect(bo.page.getByRole("heading", { name: /is not shared with you$/ })).toBeVisible();
  await expect(bo.page.locator("main img").or(bo.page.getByRole("alert"))).toHaveCount(0);
  await bo.page.reload({ waitUntil: "networkidle" });
  await expect(bo.page.getByRole("heading", { name: /is not shared with you$/ })).toBeVisible();
  await expect(bo.page.getByRole("alert")).toHaveCount(0);
  await bo.page.close();
});

test("results tell many activities apart, and messages report what happened", async ({ library, page }) => {
  await test.step("each activity has its whole name and its own colour", async () => {
    const names = ["home;eating", "work;eating", ...Array.from({ length: 28 }, (_, index) => `task ${index}`)];
    const half = (index: number) => at("09:00:00") + index * 30_000;
    await library.mark(...names.map((activity, index) => ({ start: half(index), end: half(index + 1), activity })));
    await library.tab("Results");
    await library.button("Show all 30").click();
    for (const name of ["home › eating", "work › eating"]) {
      await expect(page.getByRole("columnheader", { name })).toBeVisible();
      await expect(page.locator("svg.plot text").getByText(name)).toBeVisible();
      await expect(page.locator(".legend").getByText(name)).toBeVisible();
    }
    const colours = () =>
      page
        .locator(".legend button .dot")
        .evaluateAll((dots) => dots.map((dot) => getComputedStyle(dot).backgroundColor));
    await expect.poll(async () => new Set(await colours()).size).toBe(names.length);
    await library.expectAccessible();
  });

  await test.step("an error stays behind on its tab", async () => {
    await library.tab("Activities");
    await library.button("Remove home;eating").click();
    await expect(page.getByRole("alert")).toContainText("is in use");
    await library.tab("Days");
    await expect(page.getByRole("alert")).toBeHidden();
  });

  await test.step("a clock reports where its recording now begins", async () => {
    const setClock = async (began: string) => {
      await page.getByLabel("It really began at").fill(began);
      await library.button("Set the clock").click();
    };
    await library.goTo();
    await library.button("More for this day").click();
    await library.button("Recordings and clocks").click();
    await setClock("0026-03-01T09:00");
    await expect(page.getByRole("alert")).toContainText("year 26");
    // Madrid's clocks skip from 02:00 to 03:00 on that day.
    await setClock("2026-03-29T02:30");
    await expect(page.getByText("now begins at 03:30:00 on 29 Mar 2026")).toBeVisible();
    await expect(library.events().first()).toContainText("03:30");
  });
});

test("a day of twenty thousand labels opens a part at a time", async ({ library, page }) => {
  const edge = (index: number) => at("09:00:00") + index * 60;
  const marks = Array.from({ length: 20_000 }, (_, i) => ({ start: edge(i), end: edge(i + 1), activity: `${i % 3}` }));
  await library.mark(...marks);
  await library.goTo();
  await expect(library.events()).toHaveCount(501);
  await library.button("Later events").click();
  await expect(page.locator(".event[aria-current]")).toContainText("09:00:30");
  await expect(library.button("Earlier events")).toBeVisible();
});
