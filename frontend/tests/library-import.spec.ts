import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { expect } from "./support/harness";
import { at, test } from "./support/library";

test("a card's report accounts for every file, and its time-lapse plays by the clock", async ({ library, page }) => {
  // Ten frames, one a minute, as a phone records them.
  const card = test.info().outputPath("card");
  await mkdir(card, { recursive: true });
  const options =
    "-v error -f lavfi -i testsrc2=s=320x240:r=30 -frames:v 10 -pix_fmt yuv420p -movflags use_metadata_tags";
  const speed = ["-metadata", `com.android.capture.fps=${1 / 60}`];
  execFileSync("ffmpeg", [...options.split(" "), ...speed, `${card}/VID_20260301_080000.mp4`]);
  await writeFile(`${card}/Thumbs.db`, "previews");
  await writeFile(`${card}/DSC_0001.NEF`, Buffer.alloc(4 << 20));

  await library.claim(await library.ownersLink(), "Ada");
  await library.tab("Import");
  const zone = page.getByLabel("Time zone of the camera's clock");
  await zone.fill("UTC");
  await library.tab("Results");
  await library.tab("Import");
  await expect(zone).toHaveValue("UTC");

  await library.choose("Choose a folder", card);
  await expect(library.report().getByText("Keep the card")).toBeVisible({ timeout: 100_000 });
  await expect(library.report()).toContainText("1 file added · 1 preview or sidecar left out · 1 skipped");
  await expect(library.report()).toContainText("card/DSC_0001.NEF: egolens reads no such file");
  await library.expectAccessible();

  await library.goTo(at("09:06:00"));
  const video = page.locator(".player video");
  await expect.poll(() => video.evaluate((player: HTMLVideoElement) => player.currentTime)).toBeCloseTo(6 / 30);
});
