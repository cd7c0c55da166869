import type { Locator } from "@playwright/test";
import { expect } from "../support/harness";
import { test } from "../support/taught";

async function figures(within: Locator): Promise<number[]> {
  const text = (await within.allInnerTexts()).join(" ").replaceAll("−", "-");
  return text.match(/[+-]\d+\.\d\d/g)?.map(Number) ?? [];
}

/** Checks that figures shown to two places add up to a total, as nearly as their rounding allows. */
function expectSum(terms: number[], length: number, total = Number.NaN): void {
  expect(terms).toHaveLength(length);
  expect(Math.abs(terms.reduce((sum, term) => sum + term) - total)).toBeLessThanOrEqual(0.00501 * (length + 1));
}

test("the shares on show add up to the score, for both streams or for one", async ({ page, taught }) => {
  await taught.button("Use drawn figures").click();
  await page.getByLabel("What the figure does").selectOption("squatting");
  await expect(taught.label).toHaveText("squatting");
  await taught.show("Why");
  await expect(page.getByRole("region", { name: "Nearest example" })).toContainText(/squatting\s*\d+% alike/);

  await taught.button("Hold").click();
  await expect(taught.button("Go on")).toBeVisible();
  const sum = await figures(page.getByRole("list", { name: "How the score adds up" }));
  expectSum(sum.slice(0, -1), 2, sum.at(-1));
  for (const [index, name] of ["Appearance", "Motion"].entries()) {
    const stream = page.getByRole("region", { name });
    expectSum(await figures(stream.locator(".region")), 6, sum[index]);
    expectSum(await figures(stream.getByRole("listitem")), 3, sum[index]);
  }

  await page.getByRole("radio", { name: "Motion" }).click();
  await expect(page.getByRole("region", { name: "Appearance" })).toContainText("not used");
  await expect(page.getByRole("list", { name: "How the score adds up" })).toContainText("Appearance +0.00");
  await page.getByLabel("Activity to explain").selectOption("waving");
  await expect(page.getByRole("heading", { name: "Why “waving”?" })).toBeVisible();

  await taught.show("How it works");
  await expect(page.getByRole("region", { name: "How it works" }).getByRole("heading", { level: 3 })).toHaveText([
    "Frame",
    "Flow",
    "Regions",
    "Pooling",
    "Scores",
  ]);
  await expect(page.getByRole("img", { name: "Its flow picture" })).toBeVisible();
});
