import puppeteer from "puppeteer-core";
import { chromiumPath, fakeCamera } from "../support/browser";
import { tap } from "../support/engine";
import { expect, test } from "../support/harness";

// Playwright's tabs never count as hidden.
for (const streamed of [true, false]) {
  test(`sampling goes on in a hidden tab and after sleep, with frames ${streamed ? "streamed" : "asked for"}`, async ({
    server,
  }) => {
    const browser = await puppeteer.launch({
      executablePath: chromiumPath(),
      args: ["--no-sandbox", ...fakeCamera()],
      ignoreDefaultArgs: ["--disable-background-timer-throttling", "--disable-renderer-backgrounding"],
      timeout: 0,
    });
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(0);
      await page.evaluateOnNewDocument(tap);
      // Firefox and Safari lack it.
      if (!streamed) await page.evaluateOnNewDocument("delete window.MediaStreamTrackProcessor");
      await page.goto(server.url);
      await page.locator("button::-p-text(camera)").click();
      const expectSamples = async () => {
        const samples = () => page.evaluate(() => engine.samples);
        await expect.poll(samples, { intervals: [200] }).toBeGreaterThan((await samples()) + 3);
      };
      await expectSamples();

      await (await browser.newPage()).bringToFront();
      await expect.poll(() => page.evaluate(() => document.hidden)).toBe(true);
      await expectSamples();

      const session = await page.createCDPSession();
      await session.send("Page.setWebLifecycleState", { state: "frozen" });
      await new Promise((resolve) => setTimeout(resolve, 500));
      await session.send("Page.setWebLifecycleState", { state: "active" });
      await expectSamples();
    } finally {
      await browser.close();
    }
  });
}
