import { cp, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { TestInfo } from "@playwright/test";
import type { Pairing, Study } from "../src/library/types";
import { expect } from "./support/harness";
import { date, type Library, password, test } from "./support/library";

const tab = (of: Library, name: string) =>
  of.page.getByRole("navigation", { name: "Study" }).getByRole("link", { name }).click();

/** Checks a screen's accessibility, and keeps a picture of it for a person to judge. */
async function check(of: Library, info: TestInfo, name: string): Promise<void> {
  if (process.env.EGOLENS_LONG) await of.page.screenshot({ path: info.outputPath(`${name}.png`), fullPage: true });
  await of.expectAccessible();
}

/** Starts a study, and imports for each wearer two events of twelve minutes. */
async function start(lead: Library, card: string, info: TestInfo, codes: string[], wearerFirst = false): Promise<void> {
  const { page } = lead;
  for (const code of codes) {
    const filter = (path: string) => path === card || basename(path) < "092400";
    await cp(card, join(info.outputPath("cards"), code), { recursive: true, filter });
  }
  await lead.tab("People");
  await page.getByRole("link", { name: "start a study" }).click();
  await page.getByLabel("Its name").fill("Steps");
  await page.getByLabel("The wearer looks first").setChecked(wearerFirst);
  await lead.button("Start the study").click();
  await expect(page.getByRole("list", { name: "First steps" })).toBeVisible();
  await check(lead, info, "first-steps");
  await page.getByRole("link", { name: "Import the footage" }).click();
  await lead.choose("Choose a folder", info.outputPath("cards"));
  await expect(page.getByRole("dialog").getByText("New wearer")).toHaveCount(codes.length);
  await check(lead, info, "allotment");
  await lead.button(/^Import for \d wearers?$/).click();
  for (const code of codes) {
    const report = page.getByRole("listitem").filter({ has: page.getByRole("heading", { name: code }) });
    await report.getByLabel("Date", { exact: true }).fill(date);
    await report.getByRole("button", { name: "Import on this date" }).click();
    await expect(report.getByText("Done")).toBeVisible({ timeout: 500_000 });
  }
}

async function addCoder(lead: Library, name: string): Promise<void> {
  await tab(lead, "Team");
  await lead.page.getByLabel("Their account's name").fill(name);
  await lead.button("Add to the team").click();
  await expect(lead.page.getByRole("list", { name: "Members" })).toContainText(name);
}

async function openStudy(coder: Library): Promise<void> {
  await coder.page.reload();
  await coder.page.getByRole("link", { name: "Steps" }).click();
  await expect(coder.page.getByRole("link", { name: "Open my next day" })).toBeVisible();
  await coder.page.keyboard.press("d");
}

/** Waits until a coder has a wearer's day in front of them, with the code book. */
async function expectDay({ page }: Library, wearer: string): Promise<void> {
  await expect(page.getByRole("navigation", { name: "Where you are" })).toContainText(wearer);
  await expect(page.getByRole("list", { name: "Label as" }).getByRole("button")).toHaveCount(3);
}

test("three wearers and two coders, from import to the final table", async ({ library: lead, card, browser }, info) => {
  const { page } = lead;
  await lead.claim(await lead.ownersLink(), "Lea");
  const ana = await lead.invite("Ana", await (await browser.newContext()).newPage());
  await lead.tab("Days");
  const bo = await lead.invite("Bo", await (await browser.newContext()).newPage());
  await start(lead, card, info, ["P1", "P2", "P3"]);

  await test.step("the lead writes the code book and deals the days", async () => {
    await tab(lead, "Code book");
    for (const name of ["sit", "move;walk", "move;run"]) {
      await page.getByLabel("New activity").fill(name);
      await lead.button("Add").click();
      await expect(lead.button(`Describe ${name}`)).toBeVisible();
      await expect(page.getByLabel("New activity")).toHaveValue("");
    }
    for (const name of ["Ana", "Bo"]) await addCoder(lead, name);
    await check(lead, info, "team");
    await tab(lead, "Progress");
    await lead.button("Deal out 3 days").click();
    await page.getByLabel("Percentage to code twice").fill("100");
    await lead.button("Deal").click();
    await expect(page.getByText("Dealt out 3 days, 3 of them to be coded twice.")).toBeVisible();
  });

  await test.step("a typo cannot become a code", async () => {
    await openStudy(ana);
    await expectDay(ana, "P1");
    await ana.page.getByRole("textbox", { name: "Activity" }).fill("sitt");
    await ana.page.keyboard.press("Enter");
    await expect(ana.page.getByText("code book has no such activity")).toBeVisible();
    await ana.page.keyboard.press("Escape");
    await check(ana, info, "coding");
  });

  await test.step("each coder goes through their days by keys", async () => {
    await openStudy(bo);
    for (const [coder, days] of [
      [ana, ["12", "12", "12"]],
      [bo, ["12", "13", "22"]],
    ] as const) {
      for (const [index, keys] of days.entries()) {
        await expectDay(coder, `P${index + 1}`);
        await expect(coder.labels("person").or(coder.labels("model"))).toHaveCount(0);
        for (const key of `${keys}d`) await coder.page.keyboard.press(key);
      }
      await expect(coder.page.getByText("You have finished 3 days")).toBeVisible();
    }
  });

  await test.step("kappa is scikit-learn's, and the lead settles each difference with a key", async () => {
    await page.reload();
    await expect(page.getByRole("link", { name: /1 difference to settle/ })).toHaveCount(2);
    await check(lead, info, "progress");
    await tab(lead, "Agreement");
    await expect(
      page.getByRole("table", { name: "Over the study" }).getByRole("row", { name: "Ana and Bo" }),
    ).toContainText("0.43");
    const [study] = await lead.call<Study[]>("studies", null);
    const [pairing] = await lead.call<Pairing[]>(`reliability?in=${study?.id}`, 0);
    // cohen_kappa_score of "swswsw" and "swsrww", with each letter twelve times.
    expect(pairing?.kappa).toBeCloseTo(0.4285714285714286, 12);
    await expect(page.getByText("2 differences to settle")).toBeVisible();
    await check(lead, info, "agreement");
    for (const key of "21") await page.keyboard.press(key);
    await expect(page.getByText("Every difference is settled")).toBeVisible();
    await expect.poll(() => lead.call(`disputes?in=${study?.id}`, null)).toMatchObject({ total: 0 });
  });

  await test.step("the table has the settled minutes, at any level", async () => {
    await tab(lead, "Results");
    const cellsOf = (wearer: string) => page.getByRole("row", { name: wearer }).getByRole("cell");
    await expect(cellsOf("P2")).toHaveText(["24", "12", "–", "12", "–", "–"]);
    await expect(cellsOf("P3")).toHaveText(["24", "–", "12", "12", "–", "–"]);
    await expect(lead.button("SVG").first()).toBeVisible();
    await check(lead, info, "results");
    const drawing = await readFile(await lead.download(lead.button("SVG").first()), "utf8");
    expect(drawing).toMatch(/^<svg.*P3.*move › run/s);
    expect(drawing).not.toContain("var(");
    const picture = await readFile(await lead.download(lead.button("PNG").first()));
    expect(picture.readUInt32BE(16)).toBe(2844); // its width
    if (process.env.EGOLENS_LONG) await writeFile(info.outputPath("plot.png"), picture);

    await page.getByLabel("Level of the code book").selectOption("The top level");
    await expect(cellsOf("P2")).toHaveCount(5);
    await page.getByLabel("Format").selectOption("minutes");
    const table = await readFile(await lead.download(lead.button("Download")), "utf8");
    expect(table.trim().split("\n").slice(1)).toEqual(
      ["P1", "P2", "P3"].flatMap((code) =>
        ["move", "sit"].map((name) => `${code},${date},clear,${name},12.000,12.000,0.000,24.000,TRUE`),
      ),
    );
  });

  await test.step("a removed coder's open page is emptied", async () => {
    await tab(lead, "Progress");
    await lead.button("More for P1").click();
    await lead.button("Reopen a finished day").click();
    await lead.button("Reopen for Bo").click();
    await expect(page.getByText("Bo has 1 Mar 2026 again.")).toBeVisible();
    await expect(bo.page.getByRole("link", { name: "Open my next day" })).toBeVisible();
    await bo.page.keyboard.press("d");
    await expect(bo.events()).toHaveCount(2);
    await tab(lead, "Team");
    await lead.button("More for Bo").click();
    await lead.button("Remove from the study").click();
    await lead.button("Remove").click();
    await expect(bo.page.getByText("This is not open to you")).toBeVisible();
    await expect(bo.page.locator("main img")).toHaveCount(0);
    await tab(lead, "Log");
    await expect(page.getByRole("row", { name: `Bo Viewed P2` })).toHaveCount(1);
    await check(lead, info, "log");
  });
  for (const coder of [ana, bo]) await coder.page.context().close();
});

test("a wearer looks first at the lead's desk, has a sensor, and withdraws", async ({ library: lead, card }, info) => {
  const { page } = lead;
  await lead.claim(await lead.ownersLink(), "Lea");
  await start(lead, card, info, ["P1"], true);

  await test.step("the wearer deletes an event and releases the rest", async () => {
    await tab(lead, "Progress");
    await lead.button("24 files for P1 to look through").click();
    await lead.button("Hand over").click();
    await page.getByRole("link", { name: /1 March 2026/ }).click();
    await expect(page.getByRole("list", { name: "Events", exact: true }).locator("img")).toHaveCount(24);
    await check(lead, info, "desk");
    await lead.button("Delete this whole event").click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^Delete/ })
      .click();
    await expect(page.getByText("Only you can see 12 photos and videos")).toBeVisible();
    await lead.button("Release the rest").click();
    await lead.button("Release it").click();
    await expect(page.getByText("Released 12 photos and videos to the team.")).toBeVisible();
    await lead.button("Leave").click();
    await page.getByLabel("Name").fill("Lea");
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Steps" }).click();
  });

  await test.step("a sensor shows under the day, and moves with its clock", async () => {
    const rows = Array.from(
      { length: 600 },
      (_, second) => `${Date.parse(`${date}T09:13:00+01:00`) + 1000 * second},${Math.sin(second / 20)}`,
    );
    await writeFile(info.outputPath("wrist.csv"), ["time,enmo", ...rows].join("\n"));
    await page.getByRole("link", { name: "P1", exact: true }).click();
    await expect(page.getByRole("heading", { name: "P1’s days" })).toBeVisible();
    await tab(lead, "Import");
    await lead.choose("Choose a sensor's file", info.outputPath("wrist.csv"));
    await expect(page.getByText("Added enmo, for 1 Mar 2026.")).toBeVisible();
    await tab(lead, "Days");
    await page.getByRole("link", { name: /1 March 2026/ }).click();
    const trace = page.getByRole("img", { name: "The readings of wrist.csv" }).locator("path");
    await expect(trace).toHaveAttribute("d", /^M83\.3/); // one minute into twelve
    await check(lead, info, "sensor");
    await page.getByLabel("Seconds to add to its clock").fill("120");
    await page.keyboard.press("Enter");
    await expect(trace).toHaveAttribute("d", /^M2(50|49\.9)/);
    await lead.button("Blur the pictures").click();
    await expect(page.locator('main img:not([src*="obscured"])')).toHaveCount(0);
    await check(lead, info, "blurred");
  });

  await test.step("withdrawal leaves a receipt", async () => {
    await page.getByRole("link", { name: "Steps" }).click();
    await lead.button("More for P1").click();
    await lead.button("Withdraw from the study").click();
    await page.getByLabel("Your present password").fill(password);
    await lead.button("Erase for good").click();
    const receipt = await readFile(await lead.download(lead.button("Receipt for P1")), "utf8");
    expect(receipt).toMatch(/Lea withdrew P1 from the study “Steps”.*12 photos and 0 videos of 1 day/s);
    await check(lead, info, "receipt");
  });
});
