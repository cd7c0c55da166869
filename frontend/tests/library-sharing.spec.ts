import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { ffmpeg } from "./support/clips";
import { expect } from "./support/harness";
import { Library, test } from "./support/library";

test("footage that comes to a shared day is private until it is shared too", async ({
  library: ada,
  page,
  browser,
}, info) => {
  const shoot = async (camera: string, hour: string) => {
    await mkdir(info.outputPath(camera), { recursive: true });
    const photos = join(info.outputPath(camera), `${hour}%02d00.jpg`);
    await ffmpeg("-f", "lavfi", "-i", `testsrc=r=1,hue=h=${hour}0`, "-frames:v", "3", photos);
    await ada.importUndated("Choose a folder", info.outputPath(camera));
  };
  await ada.claim(await ada.ownersLink(), "Ada");
  await shoot("morning", "09");
  await ada.tab("People");
  await ada.button("Invite someone").click();
  const bo = new Library(await browser.newPage(), ada.server);
  await bo.claim(await page.getByLabel("Invitation link").inputValue(), "Bo");
  bo.owner = 1;

  await ada.goTo();
  await ada.button("Share").click();
  await page.getByLabel("Their account's name").fill("Bo");
  await page.getByRole("radio", { name: /^With pictures/ }).check();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Shared with" })).toContainText("Bo");
  await page.keyboard.press("Escape");

  await shoot("clinic", "14");
  expect((await bo.day()).moments).toHaveLength(3);
  await ada.goTo();
  await expect(page.getByText("is hidden from Bo")).toBeVisible();
  await ada.button("See which").click();
  await expect(page.getByRole("dialog")).toContainText("clinic: 3 photos, 14:01–14:03");
  await ada.expectAccessible();
  await ada.button("Share this too with Bo").click();
  await expect(page.getByText("is hidden from Bo")).toBeHidden();
  expect((await bo.day()).moments).toHaveLength(6);
  await bo.page.close();
});
