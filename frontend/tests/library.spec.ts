import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "./support/harness";
import { at, Library, password, test } from "./support/library";
import { egolens } from "./support/server";

const formula = "=1+1";
const markup = "<b>";

async function importAndLabel(library: Library, card: string): Promise<void> {
  await library.claim(await library.ownersLink(), "Ada");
  await library.importUndated("Choose a folder", card);
  await library.select({ start: at("09:00:00"), end: at("09:11:00") });
  await library.label(formula);
  await library.select({ start: at("09:12:00"), end: at("09:23:00") });
  await library.label(markup);
}

test("the owner's link leads to the Studio, and the Library is claimed when it is wanted", async ({
  library,
  page,
}) => {
  await page.goto(`${library.server.url}library.html`);
  await expect(page.getByRole("heading", { name: "Sign in to the Library" })).toBeVisible();
  await library.expectAccessible();

  // This is the form of the link that `serve` opens.
  await page.goto(`${await library.ownersLink()}&then=studio`);
  await expect(page).toHaveURL(library.server.url);
  await page.getByRole("link", { name: "Library" }).click();
  await page.getByLabel("Password").fill("short");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("too short");
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Your days will be here")).toBeVisible();

  await library.button("Sign out").click();
  await page.getByLabel("Name").fill("owner");
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Your days will be here")).toBeVisible();
});

test("a drawn day is imported, labelled, reviewed, exported and deleted", async ({ library, page, card }, testInfo) => {
  await test.step("two labels bring proposals for the rest", async () => {
    await importAndLabel(library, card);
    expect(await library.activityAt("10:05:00")).toBe(`${formula}?`);
    expect(await library.activityAt("10:20:00")).toBe(`${markup}?`);
    await expect(library.labels("person")).toContainText([formula, markup]);
    await expect(library.labels("model")).toContainText([formula, markup]);
    await expect(page.locator("main b")).toHaveCount(0);
    await expect(library.events().filter({ hasText: /Dark|Not worn/ })).toHaveCount(2);
    await library.expectAccessible();
  });

  await test.step("keys accept, undo, redo, split, merge and label a range", async () => {
    await library.goTo(at("10:05:00"));
    await library.change("a");
    expect(await library.activityAt("10:05:00")).toBe(formula);
    await library.change("z");
    expect(await library.activityAt("10:05:00")).toBe(`${formula}?`);
    await library.change("Shift+Z");
    expect(await library.activityAt("10:05:00")).toBe(formula);

    await library.goTo(at("09:03:00"));
    const events = await library.events().count();
    await library.change("ArrowRight", "s");
    await expect(library.events()).toHaveCount(events + 1);
    await library.change("ArrowUp", "m");
    await expect(library.events()).toHaveCount(events);

    await library.goTo(at("09:05:00"));
    await library.change("Shift+ArrowRight", "2");
    const around = ["09:04:59", "09:05:00", "09:06:59", "09:07:00"].map((clock) => library.activityAt(clock));
    expect(await Promise.all(around)).toEqual([formula, markup, markup, formula]);
    await library.change("z");
  });

  await test.step("a second window asks before it overwrites a label that it has not seen", async () => {
    const other = new Library(await page.context().newPage(), library.server);
    await other.goTo(at("10:20:00"));
    await other.settle();
    await other.page.route(/\/(events|propose)$/, () => {});
    await library.goTo(at("10:20:00"));
    await library.change("1");
    await other.page.keyboard.press("2");
    await expect(other.page.getByRole("dialog")).toContainText("You have labelled this in another window");
    await other.button("Keep that").click();
    await other.page.close();
    expect(await library.activityAt("10:20:00")).toBe(formula);
    await library.change("z");
  });

  await test.step("a tag finds its photo", async () => {
    await library.goTo(at("09:20:00"));
    await page.keyboard.press("t");
    await page.getByLabel("New tag").fill(markup);
    await page.keyboard.press("Enter");
    await expect(library.button(`Remove the tag ${markup}`)).toBeVisible();
    await library.expectAccessible();
    await page.keyboard.press("Escape");
    await library.tab("Search");
    await page.getByRole("combobox", { name: "Tag" }).selectOption(markup);
    await expect(page.getByRole("checkbox")).toHaveAccessibleName(/09:20/);
    await library.expectAccessible();
  });

  await test.step("moments like this are labelled in bulk", async () => {
    await library.goTo(at("09:20:00"));
    await page.keyboard.press("f");
    await page
      .getByRole("checkbox", { name: /, 10:[12]\d/ })
      .first()
      .check();
    await library.label("home;reading");
    await expect(library.labels("person").filter({ hasText: "reading" })).toBeVisible();
    await library.change("z");
  });

  await test.step("the code book takes a built-in one, and the model goes out and in", async () => {
    await library.tab("Activities");
    await library.button("Built-in").click();
    await library.button(/^LENA/).click();
    await expect(page.getByRole("heading", { name: "office work" })).toBeVisible();
    const model = await library.download(page.getByRole("link", { name: "Download" }));
    const [answer] = JSON.parse(await egolens("classify", model, join(card, "102000.jpg"), "--json", "--no-cache"));
    expect(answer.label).toBe(markup);
    await library.choose("Use a model file", model);
    await expect(page.getByText("Set aside")).toBeVisible();
    await library.expectAccessible();
  });

  await test.step("results are plotted, and exports keep labels as text and come back in", async () => {
    const episodes = await library.export("csv");
    expect(episodes).toContain("2026-03-01T09:00:00");
    expect(episodes).toContain(markup);
    expect(episodes).not.toMatch(/(^|,)"?=/m);
    await expect(page.locator("svg.plot")).toHaveCount(2);
    await expect(page.locator("svg.plot rect").first(), "a lone day's bar has a width").toBeVisible();
    await expect(page.getByRole("columnheader", { name: markup })).toBeVisible();
    await library.expectAccessible();

    await writeFile(testInfo.outputPath("oxford.csv"), await library.export("oxford"));
    await library.goTo(at("09:05:00"));
    await library.change("0");
    expect(await library.activityAt("09:05:00")).not.toBe(formula);
    await library.tab("Import");
    await library.choose("Choose a label file", testInfo.outputPath("oxford.csv"));
    await expect(page.getByText(/^Added \d+ labels/)).toBeVisible();
    expect(await library.activityAt("09:05:00")).toBe(formula);
    await expect(library.report()).toContainText("110000.jpg");
    await library.expectAccessible();
  });

  await test.step("a deleted photo stays deleted when the card is imported again", async () => {
    const photos = (await library.day()).moments.length;
    await library.goTo(at("09:01:00"));
    await page.keyboard.press("Delete");
    await library.button("Delete for good").click();
    await expect(page.getByText("Deleted 1 photo")).toBeVisible();
    await library.tab("Import");
    await library.choose("Choose files", [join(card, "090100.jpg"), join(card, "090200.jpg")]);
    await expect(library.report()).toContainText("1 already here · 1 left out because you deleted them");
    expect((await library.day()).moments).toHaveLength(photos - 1);
    expect((await readFile(join(card, "090100.jpg"))).length).toBeGreaterThan(0);
  });

  await test.step("labels move with a corrected clock", async () => {
    await library.tab("Days");
    await expect(page.getByRole("heading", { name: "March 2026" })).toBeVisible();
    await library.expectAccessible();
    await page.getByRole("link", { name: /1 March 2026/ }).click();
    await library.button("More for this day").click();
    await library.button("Recordings and clocks").click();
    await page.getByLabel("It really began at").fill("2026-03-01T14:00");
    await library.button("Set the clock").click();
    await expect(library.events().first()).toContainText("14:00");
    expect(await library.activityAt("14:05:00")).toBe(formula);
  });
});

test("a day is shared as labels, with pictures, and with a blind coder", async ({
  library: ada,
  page,
  browser,
  card,
}) => {
  await importAndLabel(ada, card);
  const bo = await ada.invite("Bo", await browser.newPage());
  await ada.expectAccessible();
  await expect(bo.page.getByText("Your days will be here")).toBeVisible();

  const share = async (access: RegExp) => {
    await ada.goTo();
    await ada.button(/^Share/).click();
    await page.getByLabel("Their account's name").fill("bo");
    await page.getByRole("radio", { name: access }).check();
    await page.keyboard.press("Enter");
    await expect(page.getByRole("list", { name: "Shared with" })).toContainText(new RegExp(access.source.slice(1)));
    await page.keyboard.press("Escape");
    await bo.page.reload();
  };

  await test.step("labels only", async () => {
    await share(/^Labels only/);
    await bo.page.getByRole("link", { name: /1 March 2026/ }).click();
    await expect(bo.labels("person")).toContainText([formula, markup]);
    await expect(bo.page.locator("main img")).toHaveCount(0);
  });

  await test.step("a conflicting edit is shown, and either label can be kept", async () => {
    await share(/^With pictures/);
    await bo.goTo(at("10:05:00"));
    await bo.settle();
    // Bo's page must not learn of Ada's label before Bo gives his.
    await bo.page.route(/\/(events|propose)$/, () => {});
    await ada.goTo(at("10:05:00"));
    await ada.change("1");
    await bo.page.keyboard.press("2");
    await expect(bo.page.getByRole("dialog")).toContainText(`${formula}by Ada`);
    await bo.button("Keep theirs").click();
    expect(await ada.activityAt("10:05:00")).toBe(formula);
    await bo.goTo(at("10:06:00"));
    await bo.page.keyboard.press("2");
    await bo.button("Use mine").click();
    await expect.poll(() => ada.activityAt("10:05:00")).toBe(markup);
    await bo.page.unrouteAll({ behavior: "ignoreErrors" });
  });

  await test.step("blind coding gives kappa and the differences", async () => {
    await share(/^As a blind coder/);
    await bo.goTo();
    await expect(bo.labels("person").or(bo.labels("model"))).toHaveCount(0);
    await bo.select({ start: at("09:00:00"), end: at("09:17:00") });
    await bo.label(formula);
    await bo.select({ start: at("09:18:00"), end: at("09:23:00") });
    await bo.label(markup);
    await ada.button("Agreement").click();
    // They agree on 18 of 24 minutes, where chance gives 12: (18 − 12) / (24 − 12).
    await expect(page.getByRole("dialog")).toContainText("Cohen's kappa0.50");
    await ada.expectAccessible();
    await ada.button("09:12–09:18").click();
    await expect(page.getByText("6 min selected")).toBeVisible();
  });
  await bo.page.close();
});
