import { findProgram } from "../support/browser";
import { firefox, webKit } from "../support/drivers";
import { expect, long } from "../support/harness";
import { test } from "../support/taught";

const browsers = [
  { name: "Firefox", programs: ["firefox-esr", "firefox"], start: firefox, camera: true },
  { name: "WebKit", programs: ["WebKitWebDriver"], start: webKit, camera: false },
];

for (const { name, programs, start, camera } of browsers) {
  test(`${name} opens a project, learns from a file, keeps it and goes live`, async ({ server, project, drawn }) => {
    long();
    const program = findProgram(...programs);
    test.skip(!program, `needs ${programs[0]} on the PATH`);
    const driver = await start(program ?? "");
    const text = (selector: string) =>
      expect.poll(() => driver.evaluate(`document.querySelector('${selector}')?.textContent ?? ""`));
    const click = (label: string) =>
      driver.evaluate(`[...document.querySelectorAll("button")].find((b) => b.textContent === "${label}").click()`);
    const waving = "article[aria-label=waving]";
    const label = '[aria-label="Live label"]';

    try {
      await driver.open(server.url);
      await text("h1").toContain("Teach a camera");
      await driver.upload("header input[type=file]", project);
      await text(waving).toContain("2 takes");
      await driver.upload(`${waving} input[type=file]`, drawn.path("waving", drawn.people[2] ?? ""));
      await text(waving).toContain("3 takes");
      await text("[aria-label=Model]").toBe("Model ready");

      await driver.open(server.url);
      await text(waving).toContain("3 takes");
      await click("Use drawn figures");
      await text(label).toBe("jumping jacks");
      expect(await driver.evaluate(`document.querySelector("video").videoWidth`)).toBeGreaterThan(0);
      if (camera) {
        await click("Turn off");
        await text(label).toBe("Ready");
        await click("Turn on the camera");
        await text(label).toBe("None of these");
      }
    } finally {
      await driver.close();
    }
  });
}
