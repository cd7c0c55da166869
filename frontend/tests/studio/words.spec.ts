import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium } from "@playwright/test";
import { chromiumPath, fakeCamera } from "../support/browser";
import { ffmpeg } from "../support/clips";
import { expect, expectAccessible, footage } from "../support/harness";
import { egolens, Server } from "../support/server";
import { Studio } from "../support/studio";
import { test } from "../support/taught";
import { lendWeights } from "../support/weights";

test.beforeAll(() => egolens("models", "fetch", "vgg16", "siglip2", "siglip2-text"));

/** Writes four seconds of a television's test card, and four of a fractal. */
async function patterns(path: string): Promise<string> {
  const inputs = ["smptebars", "mandelbrot"].flatMap((name) => [
    "-f",
    "lavfi",
    "-t",
    "4",
    "-i",
    `${name}=s=320x240:r=10`,
  ]);
  await ffmpeg(...inputs, "-filter_complex", "concat=n=2", "-pix_fmt", "yuv420p", path);
  return path;
}

/** Returns the labels of a video's episodes. */
async function episodes(studio: Studio, video: string): Promise<string[]> {
  await studio.review(video);
  const labels = await studio.page.getByRole("list", { name: "Episodes" }).locator(".activity-name").allInnerTexts();
  await studio.button("Close the file").click();
  return labels;
}

test("typed words name a file and the camera, and a take adds motion", async ({ page, context, studio }, info) => {
  const video = await patterns(info.outputPath("patterns.mp4"));
  const [card, fractal, markup] = ["A1", "ein Fraktal ansehen", "<img src=x onerror=alert(1)>"];
  await studio.button("Recognise everyday activities").click();
  await studio.trained();
  await expect(page.getByRole("article")).toHaveCount(1);

  await studio.addActivity(fractal);
  await studio.addActivity(card);
  await studio.button("Describe it", studio.activity(card)).click();
  await page.getByLabel("What the camera sees").fill("word ".repeat(2000));
  await studio.button("Save").click();
  await expect(studio.alert).toContainText("has 9999 characters");
  await page.getByLabel("What the camera sees").fill("looking at the colour bars of a television test card");
  await expectAccessible(page);
  await studio.button("Save").click();
  await studio.button("Use only my own").click();
  for (const name of [card, fractal]) await expect(studio.activity(name)).toContainText("Words alone");
  expect(await episodes(studio, video)).toEqual([card, fractal]);

  await context.grantPermissions(["camera"]);
  await studio.show("Live");
  await studio.addActivity(markup);
  await studio.button("Turn on the camera").click();
  const bars = page.getByRole("list", { name: "Scores" }).getByRole("listitem");
  await expect(bars.filter({ hasText: markup })).toContainText("%");
  const flow = page.getByRole("img", { name: "Flow picture" });
  await expect(flow).toHaveCount(0);
  await studio.button("Record", studio.activity(markup)).click();
  await expect(studio.activity(markup)).toContainText("Words and 1 take");
  await expect(studio.label).toHaveText(markup);
  await expect(flow).toBeVisible();
  await expectAccessible(page);
  await studio.show("Why");
  await expect(page.getByRole("region", { name: "Words" })).toContainText("Your takes count too");
  await studio.show("Score");
  await expect(page.getByText("right from words alone")).toBeVisible();

  await page.getByRole("switch", { name: "Recognise from words" }).click();
  await expect(page.getByTitle("Choose the network")).toContainText("VGG16");
  await expect(studio.takes(markup)).toHaveCount(1);
});

test("a model from a code book opens with its descriptions", async ({ studio }, info) => {
  const [book, model] = [info.outputPath("book.csv"), info.outputPath("book.egolens")];
  await writeFile(
    book,
    "activity,description\nzooming,looking at a colourful fractal\ncard,looking at the colour bars of a television test card\n",
  );
  await egolens("train", "--codebook", book, "--out", model);
  await studio.importFile(model);
  await expect(studio.page.getByRole("article")).toContainText([/^zooming.*colourful fractal/, /^card.*test card/]);
  expect(await episodes(studio, await patterns(info.outputPath("patterns.mp4")))).toEqual(["card", "zooming"]);
});

test("each download is asked for, and neither a refusal nor a cut loses anything", async ({ page }, info) => {
  let downloads = 0;
  const hub = createServer((request) => {
    downloads++;
    request.socket.destroy();
  }).listen(0, "127.0.0.1");
  await once(hub, "listening");
  const cache = info.outputPath("cache");
  await lendWeights(cache, /^vgg16/);
  const env = { XDG_CACHE_HOME: cache, HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}` };
  const server = await Server.launchWith(env);
  const restartWith = async (weights: RegExp) => {
    await server.stop();
    await lendWeights(cache, weights);
    await server.start();
  };
  try {
    const studio = new Studio(page);
    await page.goto(server.url);
    await studio.button("Recognise everyday activities").click();
    await expect(studio.button(/^Download \d+ MB$/, studio.dialog)).toBeVisible();
    await studio.button("Not now").click();
    await expect(page.getByTitle("Choose the network")).toContainText("VGG16");

    await restartWith(/^siglip2\./);
    await studio.button("Recognise everyday activities").click();
    await studio.trained();
    await studio.addActivity("juggling");
    await expect(studio.activity("juggling")).toContainText("Words not read yet");
    expect(downloads).toBe(0);
    await studio.button(/^Download [\d.]+ GB$/).click();
    await expect(studio.alert).toContainText("The download did not finish");

    await page.reload();
    await expect(studio.activity("juggling")).toContainText("Words not read yet");
    await restartWith(/^siglip2-text/);
    await expect(studio.activity("juggling")).toContainText("Words alone");
  } finally {
    await server.close();
    hub.close();
  }
});

test("a real walk before the camera is an everyday activity", async ({ server }, info) => {
  const webcam = info.outputPath("walk.y4m");
  await ffmpeg(
    "-t",
    "6",
    "-i",
    footage("media/gopro-walk.mp4"),
    "-vf",
    "scale=640:480,fps=15",
    "-pix_fmt",
    "yuv420p",
    webcam,
  );
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: fakeCamera(webcam) });
  try {
    const studio = new Studio(await browser.newPage({ viewport: { width: 1366, height: 650 } }));
    await studio.page.goto(server.url);
    await studio.button("Recognise everyday activities").click();
    await studio.button("Turn on the camera").click();
    await expect(studio.label).toHaveText(/^walking/);
    await expect(studio.page.getByRole("list", { name: "Scores" }).getByRole("listitem")).toHaveCount(6);
    // A screen of 1366 x 768 leaves a page about this high.
    await expect(studio.page.getByRole("group", { name: "Correct a mistake" })).toBeInViewport({ ratio: 1 });
  } finally {
    await browser.close();
  }
});
