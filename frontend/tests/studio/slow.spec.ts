import { expect, expectAccessible, long } from "../support/harness";
import { test as base } from "../support/taught";
import { Throttle } from "../support/throttle";

const test = base.extend<{ throttle: Throttle }>({
  throttle: async ({ server }, use) => {
    const throttle = await Throttle.before(server.url);
    await use(throttle);
    throttle.close();
  },
  baseURL: ({ throttle }, use) => use(throttle.url),
});

test("at one sample a second the guided start finishes, and the label follows the figure", async ({ page, studio }) => {
  long();
  await studio.button("Try drawn figures").click();
  await studio.button("Start recording").click();
  await expect(page.getByRole("heading", { name: "Reading your takes…" })).toBeVisible();
  await expect(studio.button(/^Take \d$/)).toHaveCount(8);
  await expect(studio.model).toHaveText("Model ready", { timeout: 300_000 });
  await expect(page.getByTitle("Choose the network")).toContainText("VGG16");
  for (const activity of ["jumping jacks", "standing still", "waving", "squatting"]) {
    await page.getByLabel("What the figure does").selectOption(activity);
    await expect(studio.label).toHaveText(activity);
  }
});

test("waiting takes show, outlast a reload, can be dropped, and lead to the faster network", async ({
  page,
  studio,
  throttle,
}) => {
  await studio.button("Try drawn figures").click();
  await studio.button("Start recording").click();
  await expect(studio.takes("waving")).toHaveCount(1);
  await studio.button("Stop").click();
  await page.reload();
  await expect(page.getByRole("progressbar", { name: /^Reading takes/ })).toBeVisible();
  await studio.button(/^Drop (it|them)$/).click();
  await expect(studio.takes("waving")).toHaveCount(0);
  await studio.button("Undo").click();
  await studio.button("Use drawn figures").click();

  await expect(page.getByText("With VGG16 this server manages about")).toBeVisible();
  await expectAccessible(page);
  await studio.button("Switch to the faster MobileNetV3").click();
  throttle.on = false;
  await expect(page.getByTitle("Choose the network")).toContainText("MobileNetV3");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(studio.takes("waving")).toHaveCount(1);
});
