import { expect } from "../support/harness";
import { test } from "../support/taught";

test("the guided start records two takes of each suggestion and goes live, by keyboard", async ({ page, studio }) => {
  await studio.button("Try drawn figures").press("Enter");
  await expect(page.getByText("Drawn figure", { exact: true })).toBeVisible();
  const fields = page.getByLabel(/^Activity \d$/);
  await expect(fields).toHaveCount(4);
  const names = await fields.evaluateAll((inputs: HTMLInputElement[]) => inputs.map(({ value }) => value));
  expect(names.at(-1)).toBe("standing still");

  await fields.last().press("Enter");
  await expect(page.getByRole("status", { name: "Recording" })).toContainText("Get ready for");
  await expect(studio.button("Stop")).toBeFocused();
  for (const name of names) await expect(studio.takes(name)).not.toHaveCount(0);
  for (const name of names) await expect(studio.takes(name)).toHaveCount(2);

  await page.getByLabel("What the figure does").selectOption("jumping jacks");
  await expect(studio.label).toHaveText("jumping jacks");
});
