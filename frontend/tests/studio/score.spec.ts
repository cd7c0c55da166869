import { expect } from "../support/harness";
import { test } from "../support/taught";

test("the score holds people out, opens its clips, and falls when a take is mislabelled", async ({ page, taught }) => {
  await taught.show("Score");
  const fair = page.getByRole("region", { name: "Fair score" });
  await expect(fair).toContainText("on people it has not seen");
  await expect(page.getByRole("region", { name: "Flattering score" })).toContainText(/\d+%/);
  await expect(page.getByRole("list", { name: "Score on each person" }).getByRole("listitem")).toHaveCount(2);
  await expect(page.getByRole("list", { name: "What to record next" })).toContainText("Record");
  const score = async () => Number.parseInt(await fair.getByRole("heading").innerText(), 10);
  const before = await score();

  await taught.button(/of squatting called squatting/).click();
  await expect(taught.dialog.getByRole("img", { name: "A frame of the take" }).first()).toBeVisible();
  await page.keyboard.press("Escape");

  for (const [from, to] of [
    ["waving", "squatting"],
    ["squatting", "waving"],
  ] as const) {
    const before = await taught.takes(to).count();
    await taught
      .takes(from)
      .and(page.getByTitle(/figure-1/))
      .last()
      .click();
    await taught.dialog.getByLabel("Activity").selectOption({ label: to });
    await expect(taught.takes(to)).toHaveCount(before + 1);
  }
  await expect.poll(score).toBeLessThan(before);
  await expect(fair).toContainText(/\d+% before the last change/);
});
