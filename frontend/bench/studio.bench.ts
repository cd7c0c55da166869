import { chromium, type Locator, type Page } from "@playwright/test";
import { chromiumPath, fakeCamera } from "../tests/support/browser";
import { drawClips, ffmpeg, joinClips } from "../tests/support/clips";
import { findFootage } from "../tests/support/harness";
import { egolens } from "../tests/support/server";
import { Studio } from "../tests/support/studio";
import { test as bench, taughtActivities } from "../tests/support/taught";
import { minutes, peak, quantile, report, resident, tabMemory, timed } from "./measure";

/** Returns the page's clock, in seconds, at the moment that an element has this text. Playwright's own polls are coarse. */
function whenText(element: Locator, text: string): Promise<number> {
  return element.evaluate(
    (node, text) =>
      new Promise<number>((resolve) => {
        const check = () => node.textContent?.includes(text) && resolve(performance.now() / 1000);
        new MutationObserver(check).observe(node, { subtree: true, childList: true, characterData: true });
        check();
      }),
    text,
  );
}

/** Runs in the page, and settles as soon as an element that matches a selector is there. */
function whenFound(root: Element, selector: string): Promise<void> {
  return new Promise((resolve) => {
    const check = () => root.querySelector(selector) && resolve();
    new MutationObserver(check).observe(root, { subtree: true, childList: true });
    check();
  });
}

/** Returns each label's delay over some seconds: the milliseconds from its second frame to the screen's next frame. */
function delays(page: Page, seconds: number): Promise<number[]> {
  return page.evaluate(async (seconds) => {
    const found: number[] = [];
    const observer = new PerformanceObserver((list) => {
      for (const { startTime } of list.getEntriesByName("egolens:label")) {
        requestAnimationFrame(() => found.push(performance.now() - startTime));
      }
    });
    observer.observe({ type: "measure" });
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    observer.disconnect();
    return found;
  }, seconds);
}

bench("open", async ({ page, context, project }) => {
  const sizes: Promise<{ responseBodySize: number; responseHeadersSize: number }>[] = [];
  context.on("requestfinished", (request) => request.url().startsWith("http") && sizes.push(request.sizes()));
  await page.goto("./", { waitUntil: "commit" });
  report("usable, first visit", await whenText(page.locator("html"), "Start with my camera"), "s", 1);

  const studio = new Studio(page);
  await studio.importFile(project);
  await studio.trained();
  await studio.button("Use drawn figures").click();
  await whenText(page.locator("html"), "%");
  const bytes = (await Promise.all(sizes)).map((size) => size.responseBodySize + size.responseHeadersSize);
  report("transferred, up to the first live label", bytes.reduce((sum, n) => sum + n) / 1e6, "MB", 2.5);

  await page.reload({ waitUntil: "commit" });
  report("usable, with a taught project", await whenText(page.locator("html"), "Model ready"), "s", 1);
});

bench("delay", async ({ server, project, drawn }, info) => {
  const clips = taughtActivities.map((activity) => drawn.path(activity, drawn.people[0] ?? ""));
  const joined = await joinClips(info.outputPath("joined.mp4"), clips, 3);
  const webcam = info.outputPath("webcam.y4m");
  await ffmpeg("-i", joined, "-vf", "scale=960:540,fps=30", webcam);
  // `make bench` has timed a sample's two passes through the network.
  const passes = Number(process.env.EGOLENS_PASSES);
  if (passes) report("the two passes alone", passes, "ms");

  const browser = await chromium.launch({ executablePath: chromiumPath(), args: fakeCamera(webcam) });
  const studio = new Studio(await browser.newPage());
  await studio.page.goto("./");
  await studio.importFile(project);
  await studio.trained();
  await studio.button("Turn on the camera").click();
  await whenText(studio.page.locator("html"), "%");
  for (let left = minutes(0.5), minute = 1; left > 0; left--, minute++) {
    const seconds = 60 * Math.min(left, 1);
    const found = await delays(studio.page, seconds);
    report(`minute ${minute}, labels`, found.length / seconds, "a second");
    report(`minute ${minute}, median delay`, quantile(found, 0.5), "ms");
    if (passes) report(`minute ${minute}, beside the two passes`, quantile(found, 0.5) / passes, "times", 1.7);
    report(`minute ${minute}, 95th percentile`, quantile(found, 0.95), "ms", 200);
    report(`minute ${minute}, server`, await resident(server.pid), "MB", 500);
    report(`minute ${minute}, tab`, await tabMemory(browser), "MB");
  }
  await browser.close();
});

bench("follow", async ({ page, taught }) => {
  await taught.button("Use drawn figures").click();
  const times = [];
  for (const activity of [...taughtActivities, ...taughtActivities, ...taughtActivities]) {
    await page.getByLabel("What the figure does").selectOption(activity);
    times.push(await timed(() => whenText(taught.label, activity)));
    // The next change starts from a window that holds this activity alone.
    await page.waitForTimeout(2500);
  }
  const changes = times.slice(1);
  report("the label follows a change, median", quantile(changes, 0.5), "s", 2);
  report("the label follows a change, slowest", quantile(changes, 1), "s", 2);
});

bench("words", async ({ page, context, studio }) => {
  await egolens("models", "fetch", "siglip2", "siglip2-text");
  await context.grantPermissions(["camera"]);
  await studio.button("Recognise everyday activities").click();
  await studio.trained();
  const scores = page.getByRole("list", { name: "Scores" });
  const first = await timed(async () => {
    await studio.button("Turn on the camera").click();
    await whenText(scores, "%");
  });
  report("from turning the camera on to the first everyday label", first, "s");

  // Each name is pasted and entered at once, so the first one waits for the text tower to load.
  const times = [];
  for (const name of [
    "juggling",
    "peeling an orange",
    "Wäsche aufhängen",
    "jouer aux échecs",
    "折り紙を折る",
    "tying a knot",
  ]) {
    await page.getByLabel("New activity").fill(name);
    times.push(
      await timed(async () => {
        await page.keyboard.press("Enter");
        // Bars have figures only once the camera has been scored with the model that has their labels.
        await whenText(scores, name);
        await whenText(scores, "%");
      }),
    );
    await studio.menu(`More for ${name}`, "Delete");
    await page.waitForTimeout(1000);
  }
  report("from Enter to its live score, the first name", times[0] ?? Number.NaN, "s", 2);
  report("from Enter to its live score, later names, median", quantile(times.slice(1), 0.5), "s", 2);
  report("from Enter to its live score, later names, slowest", quantile(times.slice(1), 1), "s", 2);
});

for (const { name, takes, target } of [
  { name: "retrain-small", takes: 6, target: 1 },
  { name: "retrain-large", takes: 60, target: 10 },
]) {
  bench(name, async ({ page, studio }, info) => {
    const clips = await drawClips(info.outputPath("clips"), takes + 1);
    const [last = "", ...people] = clips.people;
    await studio.button("Start from videos or photos").click();
    for (const activity of clips.activities) {
      await studio.addActivity(activity);
      await studio.addTakes(
        activity,
        people.map((person) => clips.path(activity, person)),
      );
    }
    await studio.trained();

    const times = [];
    for (const activity of clips.activities) {
      const taken = whenText(studio.activity(activity), `${takes + 1} takes`);
      const trained = taken.then(() => whenText(studio.model, "Model ready"));
      await studio.choose(
        () => studio.button("Add videos or photos", studio.activity(activity)).click(),
        clips.path(activity, last),
      );
      times.push((await trained) - (await taken));
    }
    const size = `${clips.activities.length} activities of ${takes} takes`;
    report(`retraining after a take, ${size}, median`, quantile(times, 0.5), "s", target);
    report(`retraining after a take, ${size}, slowest`, quantile(times, 1), "s", target);

    await page.reload({ waitUntil: "commit" });
    report(`usable, with ${size}`, await whenText(page.locator("html"), "Model ready"), "s", 1);

    const [activity = ""] = clips.activities;
    await studio.button("Use drawn figures").click();
    const taken = whenText(studio.activity(activity), `${takes + 2} takes`);
    const trained = taken.then(() => whenText(studio.model, "Model ready"));
    await studio.button("Record", studio.activity(activity)).click();
    report(`retraining after the first take since a reload, ${size}`, (await trained) - (await taken), "s", target);
  });
}

bench("video", async ({ page, taught, drawn }, info) => {
  const clips = drawn.activities.map((activity) => drawn.path(activity, drawn.people[0] ?? ""));
  const source = findFootage("gtea/S2_Cheese_C1.mp4") ?? (await joinClips(info.outputPath("source.mp4"), clips, 8));
  const model = await taught.save("Projects", "Export model only", info.outputPath("model.egolens"));
  await taught.show("Files");
  for (const [name, options] of Object.entries({
    "H.264": "-vf scale=720:404 -c:v h264 -preset veryfast",
    "H.264, 1080p30": "-vf scale=1920:1080,fps=30 -c:v h264 -preset veryfast",
    "MPEG-4, which the server converts": "-c:v mpeg4 -q:v 4",
  })) {
    const video = info.outputPath(`${name}.mp4`);
    await ffmpeg("-i", source, ...options.split(" "), video);
    const command = await timed(() => egolens("classify", model, video, "--no-cache"));
    const inPage = await timed(async () => {
      await taught.choose(() => taught.button("Choose a video").click(), video);
      await page.locator("html").evaluate(whenFound, '[aria-label="The whole file"] .badge');
    });
    await taught.button("Close the file").click();
    report(`${name}: classify`, command, "s");
    report(`${name}: the page`, inPage, "s");
    report(`${name}: the page beside classify`, inPage / command, "times", 1.5);
  }
});

bench("rescan", async ({ page, taught, drawn }, info) => {
  const clips = drawn.activities.map((activity) => drawn.path(activity, drawn.people[0] ?? ""));
  const video = findFootage("gtea/S2_Cheese_C1.mp4") ?? (await joinClips(info.outputPath("source.mp4"), clips, 8));
  report("the first look at a video of about 40 s", await timed(() => taught.review(video)), "s");
  await page.getByLabel("Sensitivity").fill("0.7");
  await taught.button("Look again").waitFor();
  const again = await timed(async () => {
    await taught.button("Look again").click();
    await page.waitForFunction(
      () => !document.querySelector('[role="progressbar"]') && !document.body.textContent?.includes("Look again"),
    );
  });
  report("looking again", again, "s", 1);
});

bench("hour", async ({ browser, server, taught, drawn }, info) => {
  const clips = drawn.activities.map((activity) => drawn.path(activity, drawn.people[0] ?? ""));
  const joined = await joinClips(info.outputPath("joined.mp4"), clips, 6);
  const [part, video] = [info.outputPath("part.mp4"), info.outputPath("hour.mp4")];
  await ffmpeg("-i", joined, "-vf", "scale=1280:720,fps=30", "-preset", "ultrafast", "-g", "60", part);
  await ffmpeg("-stream_loop", "-1", "-i", part, "-t", `${60 * minutes(60)}`, "-c", "copy", video);

  const reading = timed(() => taught.review(video));
  const [tab, host] = await Promise.all([
    peak(() => tabMemory(browser), reading),
    peak(() => resident(server.pid), reading),
  ]);
  report(`${minutes(60)} minutes of 720p video`, await reading, "s");
  report("the tab at its largest", tab, "MB", 600);
  report("the server at its largest", host, "MB", 500);
});
