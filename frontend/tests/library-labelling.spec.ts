import { ffmpeg } from "./support/clips";
import { expect } from "./support/harness";
import { at, test } from "./support/library";

test("a label is saved as it was typed, and a merge is previewed and undone", async ({ library, page, card }) => {
  await library.claim(await library.ownersLink(), "Ada");
  await library.importUndated("Choose a folder", card);
  await library.goTo();
  await page.keyboard.press("1");
  await expect(page.getByText("The key 1 has no activity yet")).toBeVisible();
  const book = ["housework", "walking outdoors", "food", "food;eating", "food;cooking", "home;resting", "work;resting"];
  await library.call("add-activities", book);
  await page.reload();

  await test.step("Enter takes a listed activity only if it has the typed name", async () => {
    const saved = {
      work: "work",
      walking: "walking",
      HOUSEWORK: "housework",
      cooking: "food;cooking",
      " food ; eating": "food;eating",
      resting: "resting",
    };
    for (const [typed, activity] of Object.entries(saved)) {
      await library.goTo(at("09:05:00"));
      await expect(library.button(/^housework/)).toBeVisible();
      await library.label(typed);
      expect(await library.activityAt("09:05:00")).toBe(activity);
    }
    await library.goTo(at("09:05:00"));
    await page.keyboard.type("loutd");
    await library.change("ArrowDown", "Enter");
    expect(await library.activityAt("09:05:00")).toBe("walking outdoors");
  });

  await test.step("undoing a mistyped label takes its name out of the code book too", async () => {
    const listed = () => library.call<string[]>("activities", 0);
    await library.goTo(at("09:15:00"));
    await library.label("wrok");
    await library.change("z");
    expect(await listed()).not.toContain("wrok");
    await library.change("Shift+Z");
    expect((await listed()).at(-1)).toBe("wrok");
    await library.change("z");
  });

  await test.step("a new activity leaves the keys of imported ones as they were", async () => {
    await library.mark({ start: at("10:00:00"), end: at("10:02:00"), activity: "imported" });
    for (const name of ["work", "walking", "resting"]) await library.call("remove-activity", name);
    await page.reload();
    await expect(library.button(/^imported/)).toContainText("8");
    await library.label("added");
    await page.reload();
    await expect(library.button(/^imported/).locator("kbd")).toHaveText("8");
  });

  await test.step("merging a category into one of its activities leaves the others", async () => {
    const minute = (clock: string, activity: string) => ({ start: at(clock), end: at(clock) + 60_000, activity });
    const clocks = ["09:00:00", "09:01:00", "09:02:00"];
    const before = ["food", "food;eating", "food;cooking"];
    const labels = () => Promise.all(clocks.map((clock) => library.activityAt(clock)));
    await library.mark(...clocks.map((clock, index) => minute(clock, before[index] ?? "")));

    await library.tab("Activities");
    await library.button("Rename food").click();
    const name = page.getByRole("dialog").getByLabel("Name");
    const preview = page.getByRole("list", { name: "What will change" }).getByRole("listitem");
    await name.fill("meal");
    await expect(preview).toContainText(["meal60 s", "meal › cooking60 s", "meal › eating60 s"]);
    await name.fill("1;2;3;4;5;6;7;8");
    await expect(page.getByRole("alert")).toContainText("more than 8 levels");
    await name.fill("food;eating");
    await expect(preview).toContainText(["food › eatingMerges"]);
    await library.expectAccessible();
    await library.button("Merge").click();
    await expect(library.button("Rename food")).toBeVisible();
    await expect(library.button("Remove food")).toBeHidden();
    expect(await labels()).toEqual(["food;eating", "food;eating", "food;cooking"]);

    await library.button("Undo").click();
    await expect(library.button("Remove food")).toBeVisible();
    expect(await labels()).toEqual(before);
  });
});

test("a playing video does not move what is being labelled", async ({ library, page }, testInfo) => {
  const path = testInfo.outputPath("pattern.mp4");
  await ffmpeg("-f", "lavfi", "-i", "testsrc2=size=160x120:rate=25:duration=4", "-pix_fmt", "yuv420p", path);
  await library.claim(await library.ownersLink(), "Ada");
  await library.importUndated("Choose files", path);
  const { start = 0, end = 0 } = (await library.day()).recordings[0] ?? {};
  await library.mark({ start: start + 2000, end: start + 3000, activity: "kept" });

  const video = page.locator("video");
  const playToEnd = async () => {
    await video.evaluate((video: HTMLVideoElement) => video.play());
    await expect(video).toHaveJSProperty("ended", true);
  };
  const labels = async () =>
    (await library.day()).events.map((event) => `${event.start - start}-${event.end - start} ${event.activity}`);

  await test.step("L labels the event that was playing when it was pressed", async () => {
    await library.goTo(start + 500);
    await page.keyboard.press("l");
    await playToEnd();
    await page.keyboard.type("first");
    await library.change("Enter");
    expect((await labels()).slice(0, 2)).toEqual(["0-2000 first", "2000-3000 kept"]);
  });

  await test.step("Escape lets the target follow the video again", async () => {
    await page.keyboard.press("l");
    await expect(page.getByText("1 s selected")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.getByText("1 s selected")).toBeHidden();
  });

  await test.step("a range to the video's end leaves nothing after it", async () => {
    await library.goTo(start + 3000);
    await page.keyboard.press("i");
    await playToEnd();
    await page.keyboard.press("o");
    await library.label("last");
    expect(await labels()).toEqual(["0-2000 first", "2000-3000 kept", `3000-${end - start} last`]);
  });

  await test.step("a tag goes on the second that was on show", async () => {
    await library.goTo(start + 1200);
    await page.keyboard.press("t");
    await expect(page.getByLabel("New tag")).toBeFocused();
    await playToEnd();
    await page.keyboard.type("here\n");
    await expect(library.button("Remove the tag here")).toBeVisible();
    expect((await library.day()).moments.filter(({ tags }) => tags)).toMatchObject([{ time: start + 1000 }]);
  });
});

test("time stays unknown until it is marked as no activity", async ({ library, page }, testInfo) => {
  const path = testInfo.outputPath("pattern.mp4");
  await ffmpeg("-f", "lavfi", "-i", "testsrc2=size=160x120:rate=25:duration=4", "-pix_fmt", "yuv420p", path);
  await library.claim(await library.ownersLink(), "Ada");
  await library.importUndated("Choose files", path);
  const { start = 0 } = (await library.day()).recordings[0] ?? {};
  await library.mark({ start: start + 1000, end: start + 3000, activity: "stirring" });
  const given = async () => (await library.day()).events.map(({ activity, proposed }) => (!proposed && activity) || "");

  await library.goTo(start + 500);
  await library.settle();
  await library.change("x");
  expect((await given()).slice(0, 3)).toEqual(["no activity", "stirring", ""]);

  await library.button("More for this moment").click();
  await library.button("Mark this video as fully labelled").click();
  await expect.poll(given).toEqual(["no activity", "stirring", "no activity"]);
  await expect(page.getByText("2 s has no activity")).toBeVisible();
  await library.expectAccessible();

  await library.change("z");
  expect((await given()).slice(0, 3)).toEqual(["no activity", "stirring", ""]);
});
