import { once } from "node:events";
import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, expectAccessible, test } from "./support/harness";
import { egolens, Server } from "./support/server";
import { Studio } from "./support/studio";

/** Serves the real picture tower out of the cache. Until it is opened, it stalls after 100 MB. */
async function startMirror() {
  const file = (await egolens("models", "fetch", "siglip2")).trim();
  const [headerEnd, towerStart] = [49_024, 1_129_264_008];
  const mirror = { open: false, down: false, server: createServer() };
  mirror.server.on("request", (request, response) => {
    if (mirror.down || !request.url?.includes("siglip2")) return void response.writeHead(503).end();
    const [start = 0, end = 0] = (request.headers.range?.match(/\d+/g) ?? [])
      .map(Number)
      .map((at) => (at < towerStart ? at : at - towerStart + headerEnd));
    const last = mirror.open ? end : Math.min(end, Math.max(start, 100.4e6));
    createReadStream(file, { start, end: last }).pipe(response.writeHead(206), { end: last === end });
  });
  await once(mirror.server.listen(0, "127.0.0.1"), "listening");
  return mirror;
}

test("a download asks first, shows in a second browser, stops, fails and resumes", async ({ page, browser }, info) => {
  const mirror = await startMirror();
  const cache = info.outputPath("cache");
  const port = (mirror.server.address() as AddressInfo).port;
  const server = await Server.launchWith({ XDG_CACHE_HOME: cache, HF_ENDPOINT: `http://127.0.0.1:${port}` });
  try {
    const [first, second] = [new Studio(page), new Studio(await browser.newPage())];
    await page.goto(server.url);
    await first.button("Recognise everyday activities").click();
    await expectAccessible(page);
    await first.button("Download 372 MB").click();
    await expect(first.dialog).toContainText("100 MB of 372 MB");
    await expectAccessible(page);

    await second.page.goto(server.url);
    await second.button("Recognise everyday activities").click();
    await expect(second.dialog.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "27");
    await second.button("Stop download").click();
    await second.page.close();

    mirror.down = true;
    await first.button("Download the other 271 MB").click();
    await expect(first.dialog.getByRole("alert")).toContainText("503 Service Unavailable");

    Object.assign(mirror, { down: false, open: true });
    await first.button("Download the other 271 MB").click();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(page.getByTitle("Choose the network")).toContainText("SigLIP 2");
  } finally {
    await server.close();
    mirror.server.close().closeAllConnections();
    await rm(cache, { recursive: true, force: true });
  }
});
