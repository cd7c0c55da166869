import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { readFile, truncate, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { ffmpeg } from "../support/clips";
import { addFiles, openTapped, state } from "../support/engine";
import { expect, footage, test } from "../support/harness";

/** Frames are compared as small grey pictures. */
const side = 48;

interface Frame {
  time: number;
  grey: number[];
}

test.beforeEach(async ({ page }) => {
  await openTapped(page);
  await page.evaluate(() => engine.send("setBackbone", { name: "mobilenetv3" }));
});

/** Returns every frame of a file as the ffmpeg command shows it, with times from the first. */
async function reference(path: string): Promise<Frame[]> {
  const filters = `scale=${side}:${side}:flags=area,format=gray,showinfo`;
  const args = ["-i", path, "-an", "-vf", filters, "-fps_mode", "passthrough", "-f", "rawvideo", "-"];
  const { stdout, stderr } = await promisify(execFile)("ffmpeg", args, { encoding: "buffer", maxBuffer: 1 << 28 });
  const times = [...stderr.toString().matchAll(/pts_time:(\S+)/g)].map((match) => Number(match[1]));
  return times.map((time, i) => ({
    time: time - (times[0] ?? 0),
    grey: [...stdout.subarray(i * side * side, (i + 1) * side * side)],
  }));
}

/** Makes a take of a file, and returns its frames. */
async function sample(page: Page, path: string): Promise<Frame[]> {
  expect(await addFiles(page, "any", [path])).toEqual([]);
  return page.evaluate(async (side) => {
    const frames = await engine.send("takeFrames", { id: engine.state?.project.takes.at(-1)?.id ?? "" });
    const context = new OffscreenCanvas(side, side).getContext("2d") as OffscreenCanvasRenderingContext2D;
    const read = async ({ time, frame }: { time: number; frame: Blob }) => {
      const small = await createImageBitmap(frame, { resizeWidth: side, resizeHeight: side, resizeQuality: "high" });
      context.drawImage(small, 0, 0);
      const { data } = context.getImageData(0, 0, side, side);
      const luma = (i: number) => 0.3 * (data[i] ?? 0) + 0.59 * (data[i + 1] ?? 0) + 0.11 * (data[i + 2] ?? 0);
      return { time, grey: Array.from({ length: side * side }, (_, i) => luma(4 * i)) };
    };
    return Promise.all(frames.map(read));
  }, side);
}

function correlation(a: number[], b: number[]): number {
  const centred = (values: number[]) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (x: number[], y: number[]) => x.reduce((sum, value, i) => sum + value * (y[i] ?? 0), 0);
  const [x, y] = [centred(a), centred(b)];
  // The constant makes two blank pictures alike.
  return (dot(x, y) + 1000) / Math.sqrt((dot(x, x) + 1000) * (dot(y, y) + 1000));
}

/** Checks that each sample is upright, and that no frame near it matches better than the one showing at its time. */
async function expectFrames(page: Page, path: string, expected: Frame[]): Promise<void> {
  const samples = await sample(page, path);
  const length = expected.at(-1)?.time ?? 0;
  expect(Math.abs(samples.length - 4 * length), `samples of ${basename(path)}`).toBeLessThanOrEqual(1.5);
  for (const [n, { time, grey }] of samples.entries()) {
    const where = `${basename(path)} at ${time} s`;
    expect(time, where).toBeCloseTo(n / 4, 6);
    const at = expected.findLastIndex((frame) => frame.time <= time + 1e-4);
    const match = correlation(grey, expected[at]?.grey ?? []);
    expect(match, where).toBeGreaterThan(0.9);
    const rivals = expected.slice(Math.max(at - 3, 0), at + 4).map((frame) => correlation(grey, frame.grey));
    expect(match, where).toBeGreaterThan(Math.max(...rivals) - 0.003);
  }
}

test("videos as devices write them give upright frames at the right times", async ({ page }) => {
  const folder = footage("media");
  for (const name of readdirSync(folder).filter((name) => /\.(mp4|mov|webm|avi)$/i.test(name))) {
    await expectFrames(page, join(folder, name), await reference(join(folder, name)));
  }
});

test("photos as devices write them are upright", async ({ page, request }, info) => {
  const upright = await reference(footage("media/exif/Landscape_1.jpg"));
  for (let orientation = 1; orientation <= 8; orientation++) {
    await expectFrames(page, footage(`media/exif/Landscape_${orientation}.jpg`), upright);
  }
  // The ffmpeg command reads no HEIC; the server's own tests check its conversion.
  const heic = footage("media/IMG_5195.HEIC");
  const converted = await request.post("api/convert?name=a.heic", { data: await readFile(heic) });
  await writeFile(info.outputPath("heic.jpg"), await converted.body());
  await expectFrames(page, heic, await reference(info.outputPath("heic.jpg")));
});

test("generated videos of awkward kinds give the right frames", async ({ page }, info) => {
  const pattern = ["-f", "lavfi", "-i", "testsrc2=size=160x120:rate=10:duration=1.5,scroll=h=0.05"];
  const kinds = {
    "reordered.mp4": ["-bf", "2"],
    "late.mkv": ["-output_ts_offset", "7"],
    "-é 1.AVI": ["-c:v", "mjpeg"],
    "single.webm": ["-frames:v", "1"],
  };
  for (const [name, args] of Object.entries(kinds)) {
    const path = info.outputPath(name);
    await ffmpeg(...pattern, ...args, path);
    await expectFrames(page, path, await reference(path));
  }
});

test("a video that the browser decodes is turned as its file says", async ({ page }, info) => {
  const path = info.outputPath("turned.mp4");
  await ffmpeg("-f", "lavfi", "-i", "testsrc2=size=160x120:rate=10:duration=0.5", path);
  // No one flag of ffmpeg sets the track's matrix in all its versions.
  const bytes = await readFile(path);
  const matrix = bytes.lastIndexOf("tkhd") + 44;
  for (const [a, b, c, d] of [
    [0, 1, -1, 0],
    [0, -1, 1, 0],
    [0, 1, 1, 0],
  ]) {
    for (const [i, value = 0] of [a, b, 0, c, d].entries()) bytes.writeInt32BE(value << 16, matrix + 4 * i);
    await writeFile(path, bytes);
    await expectFrames(page, path, await reference(path));
  }
});

test("files that hold no whole video are named, and the rest are kept", async ({ page }, info) => {
  const paths = ["cut.mp4", "good.mp4", "sound.mp4", "text.jpg"].map((name) => info.outputPath(name));
  const [cut, good, sound, text] = paths as [string, string, string, string];
  for (const path of [cut, good]) {
    await ffmpeg("-f", "lavfi", "-i", "testsrc2=size=160x120:duration=2", "-movflags", "faststart", path);
  }
  await truncate(cut, Math.floor((await readFile(cut)).length * 0.7));
  await ffmpeg("-f", "lavfi", "-i", "sine=duration=1", sound);
  await writeFile(text, "no picture");

  expect(await addFiles(page, "any", paths)).toEqual(
    ["cut.mp4", "sound.mp4", "text.jpg"].map((name) => expect.stringMatching(new RegExp(`^any/${name}: .+; .+`))),
  );
  expect((await state(page)).project.takes.map((take) => take.file)).toEqual(["good.mp4"]);
});
