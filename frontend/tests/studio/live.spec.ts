import { expect, long } from "../support/harness";
import { test } from "../support/taught";

test("the live view names, corrects, goes back and fills the screen", async ({ page, taught }) => {
  await taught.button("Use drawn figures").click();
  await page.getByLabel("What the figure does").selectOption("jumping jacks");
  await expect(taught.label).toHaveText("jumping jacks");
  await expect(page.getByRole("slider", { name: "The last 30 seconds" })).toContainText("jumping jacks");
  const shares = (await page.getByRole("list", { name: "Scores" }).innerText()).match(/\d+(?=%)/g)?.map(Number) ?? [];
  expect(shares).toHaveLength(4);
  expect(Math.abs(shares.reduce((sum, share) => sum + share) - 100)).toBeLessThanOrEqual(2);

  await taught.button("jumping jacks", page.getByRole("group", { name: "Correct a mistake" })).click();
  await expect(taught.takes("jumping jacks")).toHaveCount(3);
  await taught.trained();
  await taught.button("Previous model").click();
  await expect(page.getByText("Swapped to the previous model")).toBeVisible();

  await taught.button("Full screen").click();
  await expect(taught.activity("waving")).toBeHidden();
  await expect(taught.label).toHaveText("jumping jacks");
  expect((await taught.label.boundingBox())?.height).toBeGreaterThan(120);
  await page.keyboard.press("Escape");
  await expect(taught.activity("waving")).toBeVisible();

  await page.getByLabel("Sensitivity").fill("0.8");
  await taught.addActivity("saved afterwards");
  await page.reload();
  await expect(page.getByLabel("Sensitivity")).toHaveValue("0.8");
});

test("a camera that shows nothing taught gets no label, and comes back when unplugged", async ({ page, taught }) => {
  await page.context().grantPermissions(["camera"]);
  await page.evaluate(() => {
    navigator.wakeLock.request = async (kind) => {
      document.body.dataset.awake = kind;
      throw new Error("a headless browser has no screen");
    };
  });
  await taught.button("Turn on the camera").click();
  await expect(taught.label).toHaveText("None of these");
  await expect(page.locator("body")).toHaveAttribute("data-awake", "screen");

  const video = page.getByLabel("What the camera sees");
  const streamId = () => video.evaluate(({ srcObject }: HTMLVideoElement) => (srcObject as MediaStream | null)?.id);
  const unplugged = await streamId();
  await video.evaluate(({ srcObject }: HTMLVideoElement) => {
    for (const track of (srcObject as MediaStream).getTracks()) {
      track.stop();
      track.dispatchEvent(new Event("ended"));
    }
  });
  await expect.poll(async () => ![undefined, unplugged].includes(await streamId())).toBe(true);
  await taught.button("Record", taught.activity("waving")).click();
  await expect(taught.takes("waving")).toHaveCount(3);
});

test("ten seconds in a new room adapt the model", async ({ page, taught }) => {
  long();
  await page.context().grantPermissions(["camera"]);
  await taught.button("Turn on the camera").click();
  await expect(taught.label).toHaveText("None of these");
  await taught.button("Adapt to this room").click();
  await taught.dialog.getByLabel("What will you do?").selectOption({ label: "waving" });
  await taught.button("Record ten seconds").click();
  await expect(taught.label).toHaveText("waving");
  await taught.button("Previous model").click();
  await expect(taught.label).toHaveText("None of these");
});
