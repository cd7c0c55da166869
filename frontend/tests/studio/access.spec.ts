import { expect, expectAccessible, long } from "../support/harness";
import { test } from "../support/taught";

const desk = { width: 1360, height: 860 };
const phone = { width: 360, height: 740 };
const looks = [
  { name: "a desk in light", viewport: desk, colorScheme: "light", slow: false },
  { name: "a desk in dark", viewport: desk, colorScheme: "dark", slow: true },
  { name: "a phone in light", viewport: phone, colorScheme: "light", slow: true },
  { name: "a phone in dark", viewport: phone, colorScheme: "dark", slow: false },
] as const;

for (const { name, viewport, colorScheme, slow } of looks) {
  test(`every screen suits ${name}, and opens by keyboard`, async ({ page, studio, project, drawn }, info) => {
    if (slow) long();
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const check = async (screen: string, shows: string | RegExp) => {
      await expect(page.getByText(shows).first()).toBeVisible();
      await expectAccessible(page);
      if (process.env.EGOLENS_LONG) await page.screenshot({ path: info.outputPath(`${screen}.png`) });
    };
    const press = (button: string | RegExp) => studio.button(button).first().press("Enter");

    await check("welcome", "Teach a camera");
    await studio.importFile(project);
    await studio.trained();
    await press("Use drawn figures");
    await check("live", /\d%/);
    await press("Full screen");
    await check("full screen", /\d%/);
    await press("Leave full screen");
    await press("Why");
    await check("why", "counts against");
    await press("How it works");
    await check("how", "strongest of all");
    await press("Live");
    await studio.menu("Choose the source", "Turn off");
    await press("Score");
    await check("score", "Why two scores?");
    await studio.review(drawn.path("waving", drawn.people[0] ?? ""));
    await check("files", "To teach from a stretch");

    for (const [screen, opener, shows] of [
      ["take", "Take 1", "Performed by"],
      ["data", "Your data", "Nowhere else"],
    ] as const) {
      await press(opener);
      await check(screen, shows);
      await page.keyboard.press("Escape");
      await expect(studio.button(opener).first()).toBeFocused();
    }
  });
}
