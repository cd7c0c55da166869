import { expect } from "../support/harness";
import { Studio } from "../support/studio";
import { test } from "../support/taught";

test("erasing the pictures keeps the model, and erasing everything does not", async ({ page, taught, drawn }, info) => {
  const erase = async (action: string, done: string) => {
    await taught.button("Your data").click();
    await expect(taught.dialog).toContainText("Nowhere else");
    await taught.button(action).click();
    await taught.button(action, page.getByRole("dialog", { name: `${action}?` })).click();
    await expect(page.getByText(done)).toBeVisible();
    await page.reload();
  };
  await erase("Erase pictures", "Erased the pictures");
  await expect(page.getByRole("img", { name: "No pictures are kept" })).toHaveCount(6);
  const model = await taught.save("Projects", "Export model only", info.outputPath("model.egolens"));

  await erase("Erase everything", "Erased everything");
  await expect(taught.button("Start with my camera")).toBeVisible();

  await taught.importFile(model);
  await taught.trained();
  await expect(taught.activity("waving")).toContainText("0 takes");
  await expect(page.getByText("This model came without its takes")).toBeVisible();
  expect(await taught.review(drawn.path("squatting", drawn.people[0] ?? ""))).toBe("squatting");
});

test("a second tab takes over with all that the first had", async ({ context, taught }) => {
  await taught.addActivity("added in the first tab");
  const second = new Studio(await context.newPage());
  await second.page.goto("./");
  await second.button("Use it here").click();
  await expect(second.activity("added in the first tab")).toBeVisible();
  await expect(taught.page.getByText("The Studio is open in another tab")).toBeVisible();

  await second.addActivity("added in the second tab");
  await taught.button("Use it here").click();
  await expect(taught.activity("added in the second tab")).toBeVisible();
  await expect(taught.takes("waving")).toHaveCount(2);
});

test("a refused name's error goes with its dialog", async ({ page, taught }) => {
  await taught.menu("More for waving", "Rename");
  await taught.dialog.getByLabel("Name").fill("squatting");
  await page.keyboard.press("Enter");
  await expect(taught.alert).toContainText("already");
  await page.keyboard.press("Escape");
  await expect(taught.alert).toBeHidden();
});
