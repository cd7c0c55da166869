import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ffmpeg } from "../support/clips";
import { expect } from "../support/harness";
import { test } from "../support/taught";

test("a take plays, and can be trimmed, credited, moved and deleted, with undo", async ({ page, taught }) => {
  const { dialog } = taught;
  await taught.takes("waving").first().click();
  const frame = dialog.getByRole("img", { name: "A frame of the take" });
  const shown = new Set<string>();
  const look = () => frame.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  // One of them may be the blank before the first frame.
  await expect.poll(async () => shown.add(await look()).size, { intervals: [100] }).toBeGreaterThan(2);

  await dialog.getByLabel("End", { exact: true }).fill("2");
  await expect(dialog).toContainText("Teaches from 2 s of");
  await dialog.getByLabel("Performed by").fill("Visitor");
  await taught.button("Done").click();
  await expect(taught.takes("waving").first()).toHaveAttribute("title", /^Visitor/);

  await taught.takes("waving").first().click();
  await dialog.getByLabel("Activity").selectOption({ label: "squatting" });
  await expect(taught.takes("squatting")).toHaveCount(3);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(taught.takes("waving")).toHaveCount(2);

  await taught.takes("waving").first().click();
  await taught.button("Delete take").click();
  await expect(taught.takes("waving")).toHaveCount(1);
  await taught.button("Undo: Delete take").click();
  await expect(taught.takes("waving")).toHaveCount(2);

  await taught.trained();
  await page.reload();
  await taught.takes("waving").first().click();
  await expect(dialog).toContainText("Teaches from 2 s of");
  await expect(dialog.getByLabel("Performed by")).toHaveValue("Visitor");
});

test("dropped folders of videos and photos become activities, and it trains", async ({ page, studio, drawn }, info) => {
  const [person = ""] = drawn.people;
  const folders = [info.outputPath("Café & <b>tea"), info.outputPath("squat")] as const;
  for (const folder of folders) await mkdir(folder);
  await ffmpeg("-i", drawn.path("waving", person), "-frames:v", "2", join(folders[0], "%d.JPG"));
  await copyFile(drawn.path("squatting", person), join(folders[1], "one.mp4"));
  await writeFile(join(folders[1], ".DS_Store"), "");

  await studio.button("Start from videos or photos").click();
  const box = await page.getByText("Name an activity below").boundingBox();
  const drag = {
    x: (box?.x ?? 0) + 9,
    y: (box?.y ?? 0) + 9,
    data: { items: [], files: [...folders], dragOperationsMask: 1 },
  };
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await devtools.send("Input.dispatchDragEvent", { type, ...drag });
  }

  await expect(studio.takes("Café & <b>tea")).toHaveCount(2);
  await expect(studio.takes("squat")).toHaveCount(1);
  await studio.trained();
});

test("projects keep apart, and one can start from a code book", async ({ page, taught }) => {
  await taught.menu("Projects", "New project");
  await taught.dialog.getByLabel("Name").fill("Kitchen");
  await page.keyboard.press("Enter");
  await taught.button("Start from videos or photos").click();
  await taught.button("Code book").click();
  await taught.button(/ADL/, taught.dialog).click();
  await expect(taught.activity("brushing teeth")).toBeVisible();
  await expect(taught.activity("waving")).toBeHidden();

  await taught.menu("Projects", "Delete project");
  await taught.button("Delete project", taught.dialog).click();
  await expect(page.getByTitle("Projects")).toContainText("My project");
  await expect(taught.activity("brushing teeth")).toBeHidden();
});

test("a network shows its speed, and says what a switch does to the takes", async ({ page, taught }) => {
  const { dialog } = taught;
  await page.getByTitle("Choose the network").click();
  await dialog.getByLabel("MobileNetV3").check();
  await expect(dialog.locator("label", { hasText: "MobileNetV3" })).toContainText(/\d samples a second/);
  await expect(dialog).toContainText("look at 6 takes again");
  await taught.button("Switch network").click();
  await expect(page.getByTitle("Choose the network")).toContainText(/MobileNetV3 on ./);
  await taught.trained();
  await expect(taught.takes("waving")).toHaveCount(2);
});

test("the paper's recipe is offered by name, and names a new person", async ({ page, taught, drawn }) => {
  const option = taught.dialog.locator("label", { hasText: "mmsp-tpmm" });
  await page.getByTitle("Choose the network").click();
  await option.click();
  await expect(option).toContainText(/\d samples a second/);
  await taught.button("Switch network").click();
  await expect(page.getByTitle("Choose the network")).toContainText("mmsp-tpmm");
  await taught.trained();
  expect(await taught.review(drawn.path("squatting", drawn.people[2] ?? ""))).toBe("squatting");
});

test("choosing a network first keeps the guided start", async ({ page, studio }) => {
  await page.getByTitle("Choose the network").click();
  await studio.dialog.getByLabel("MobileNetV3").check();
  await studio.button("Switch network").click();
  await expect(page.getByTitle("Choose the network")).toContainText("MobileNetV3");
  await expect(studio.button("Start with my camera")).toBeVisible();
});
