import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Route } from "@playwright/test";
import { ffmpeg } from "./support/clips";
import { expect } from "./support/harness";
import { at, date, Library, test } from "./support/library";
import { egolens, Server } from "./support/server";
import { lendWeights } from "./support/weights";

const redCircle = "r=255:g='255*gt(hypot(X-150-4*N,Y-160),100)':b='255*gt(hypot(X-150-4*N,Y-160),100)'";
const chessboard = ["r", "g", "b"].map((channel) => `${channel}='255*mod(floor(X/40+N/9)+floor(Y/40),2)'`).join(":");

/** Draws a photo a minute: four of a red circle from 09:00, four of a chessboard, and four of the circle from 18:00. */
async function drawPatterns(folder: string): Promise<void> {
  await mkdir(folder);
  const series = [
    [redCircle, "09", 0, 320],
    [chessboard, "09", 4, 320],
    [redCircle, "18", 0, 330],
  ] as const;
  for (const [pattern, hour, minute, width] of series) {
    const scene = `color=white:${width}x320,format=gbrp,geq=${pattern}`;
    const names = join(folder, `${hour}%02d00.jpg`);
    await ffmpeg("-filter_complex", scene, "-frames:v", "4", "-start_number", `${minute}`, names);
  }
}

test.use({ words: true });

test("words and filters find stretches, which open their day and are labelled together", async ({
  library,
  page,
}, info) => {
  const folder = info.outputPath("photos");
  await drawPatterns(folder);
  await egolens("import", folder, "--data", library.server.data, "--date", date, "--zone", "Europe/Madrid");
  await egolens("search", "anything", "--data", library.server.data); // this finishes the index
  await library.claim(await library.ownersLink(), "Ana");
  await library.tab("Search");

  const box = page.getByLabel("Words to search for");
  const titles = page.locator(".hit-title");
  const search = async (words: string) => {
    await box.fill(words);
    await box.press("Enter");
  };

  await test.step("an empty search says what to do", async () => {
    await expect(box).toBeFocused();
    await search("  ");
    await expect(page.getByText("Describe what the camera saw")).toBeVisible();
    await library.expectAccessible();
  });

  await test.step("hits are stretches, by match or by time", async () => {
    await search("a red circle");
    await expect(page.getByText("2 stretches match well")).toBeVisible({ timeout: 60_000 });
    await page.getByRole("radio", { name: "Newest" }).check();
    await expect(titles.first()).toContainText("18:00");
    await expect(titles.nth(1)).toContainText("09:00");
    await library.expectAccessible();
  });

  await test.step("a hit opens its day, and the search survives Back and a reload", async () => {
    await page.locator(".hit img").first().click();
    await expect(page.getByRole("slider", { name: "The day" })).toHaveAttribute("aria-valuetext", /18:0[0-3]/);
    await page.goBack();
    await page.reload();
    await expect(box).toHaveValue("a red circle");
    await expect(titles.first()).toContainText("18:00");
  });

  await test.step("labelling together asks before it replaces a label, and is undone in one step", async () => {
    await library.mark({ start: at("09:00:00"), end: at("09:04:00"), activity: "resting" });
    await page.reload();
    await page.getByRole("checkbox").first().check();
    await library.button("Tick all").click();
    await library.expectAccessible();
    await page.keyboard.press("l");
    await expect(page.getByRole("textbox", { name: "Activity" })).toBeFocused();
    await page.keyboard.type("painting red");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toContainText("resting");
    await library.button("Label only the other one").click();
    await expect(library.labels("person")).toHaveText(["painting red", "resting"]);
    expect(await library.activityAt("18:03:00")).toBe("painting red");
    await library.change("z");
    await expect(library.labels("person")).toHaveText(["resting"]);
  });

  await test.step("filters narrow it, and work alone", async () => {
    await library.button("Time of day").click();
    await library.button(/^Morning/).click();
    await expect(page.getByText("1 stretch matches well")).toBeVisible();
    await library.button("Clear the search").click();
    await page.getByRole("combobox", { name: "Activity" }).selectOption("resting");
    await expect(titles).toContainText(["09:00"]);
    await library.button("Favourites").click();
    await expect(page.getByText("Nothing passes these filters")).toBeVisible();
    await library.button("Clear filters").click();
  });

  await test.step("a slow search shows no earlier hits, and never replaces a later one", async () => {
    await search("a red circle");
    await expect(titles.first()).toBeVisible();
    const held: Route[] = [];
    await page.route("**/search", (route) => void held.push(route), { times: 1 });
    await search("a circle that is red");
    await expect(page.getByText("Searching…")).toBeVisible();
    await expect(titles).toHaveCount(0);
    await search("a chessboard pattern");
    await expect(titles.first()).toContainText("09:04");
    const late = page.waitForResponse("**/search");
    await held[0]?.continue();
    await (await late).finished();
    await expect(titles.first()).toContainText("09:04");
  });

  await test.step("poor and faulty searches are explained, and words stay text and out of the log", async () => {
    const markup = "<img src=x> feeding a giraffe";
    await search(markup);
    await expect(page.getByText(`Nothing matches “${markup}” well.`)).toBeVisible();
    await search("giraffe ".repeat(1250));
    await expect(page.getByRole("alert")).toContainText("characters");
    expect(library.server.output).not.toMatch(/giraffe|circle/);
  });
});

test("filters need no weights, and words wait for the networks that they ask for", async ({ page }, info) => {
  const [folder, cache] = [info.outputPath("photos"), info.outputPath("cache")];
  await drawPatterns(folder);
  await lendWeights(cache, /^(vgg16|efficientnet)/);
  const server = await Server.launchWith({ XDG_CACHE_HOME: cache });
  try {
    const library = new Library(page, server);
    await library.claim(await library.ownersLink(), "Ana");
    await library.importUndated("Choose a folder", folder);
    await page.goto(`${server.url}library.html#view=search&after=12:00`);
    await expect(page.locator(".hit-title")).toContainText(["18:00"]);

    await page.getByLabel("Words to search for").fill("a red circle");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: /^Download [\d.]+ [GM]B$/ })).toHaveCount(2);
    await library.expectAccessible();
    await lendWeights(cache, /^siglip2-text/);
    await expect(page.getByText("This day is not fully indexed yet")).toBeVisible({ timeout: 60_000 });
    await lendWeights(cache, /^siglip2\./);
    await expect(page.getByText("1 stretch matches well")).toBeVisible({ timeout: 60_000 });
    await expect(page.getByText("not fully indexed")).toBeHidden();
  } finally {
    await page.goto("about:blank");
    await server.close();
  }
});
