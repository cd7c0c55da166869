import { readdir, readFile } from "node:fs/promises";
import { join as joinPath } from "node:path";
import type { Page } from "@playwright/test";
import { expect, expectAccessible } from "../support/harness";
import type { Studio } from "../support/studio";
import { host, join, openRoom, test } from "./school";

const activities = ["waving", "squatting"];

/** Returns the keys of all that a page's browser has stored in a database. */
function storedKeys(page: Page, database: string): Promise<string> {
  return page.evaluate(async (name) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const db = await result(indexedDB.open(name));
    const [store = ""] = db.objectStoreNames;
    const keys = await result(db.transaction(store).objectStore(store).getAllKeys());
    db.close();
    return keys.join(" ");
  }, database);
}

async function allFiles(folder: string): Promise<Buffer> {
  const files = (await readdir(folder, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  return Buffer.concat(await Promise.all(files.map((file) => readFile(joinPath(file.parentPath, file.name)))));
}

async function recordEach(pupil: Studio): Promise<void> {
  await pupil.button("Use drawn figures").click();
  await pupil.button("Record each").click();
  await expect(pupil.button("Hand in 2 takes")).toBeVisible();
  await pupil.menu("Choose the source", "Turn off");
}

test("a teacher and three pupils join, teach, hand in, train, receive and close", async ({ teacher, school, lan }) => {
  const before = await allFiles(lan.data);
  const link = await openRoom(teacher, activities);
  const row = (name: string) => teacher.page.getByRole("listitem", { name });
  const [ann, ben, cleo] = await Promise.all([
    school.pupil(link, "Ann"),
    school.pupil(link, "<b>Ben</b>"),
    school.pupil(link, "Cleo"),
  ]);
  const pupils = [ann, ben, cleo];
  expect(ann.page.url()).toMatch(`https://${host}:`);

  await test.step("teach", () => Promise.all(pupils.map(recordEach)));

  await test.step("hand in, through a restart of the server and reloads", async () => {
    await ann.button("Hand in 2 takes").click();
    await expect(row("Ann")).toContainText("2 takes");
    await lan.stop("SIGKILL");
    for (const pupil of [ben, cleo]) await pupil.button("Hand in 2 takes").click();
    await expect(ben.page.getByText("Your teacher’s computer is not answering")).toBeVisible();
    await expectAccessible(ben.page);
    await lan.start();
    await Promise.all([teacher.page.reload(), ben.page.reload()]);
    for (const { page } of pupils) await expect(page.getByText("Your teacher has 2 takes")).toBeVisible();
  });

  await test.step("train, and send the model", async () => {
    for (const name of ["Ann", "<b>Ben</b>", "Cleo"]) await expect(row(name)).toContainText(/2 takes\d+%/);
    await teacher.button("Send the model").click();
    await expect(teacher.page.getByRole("status", { name: "Class" })).toContainText("3 of 3 have this model");
    await expectAccessible(teacher.page);
    await ann.show("Test");
    await expect(ann.button("Test it")).toBeHidden();
    await expect(ann.page.getByRole("radio", { name: "The class’s model" })).toBeChecked();
    await ann.button("Use drawn figures").click();
    await ann.page.getByLabel("What the figure does").selectOption("squatting");
    await expect(ann.label).toHaveText("squatting");
    await expectAccessible(ann.page);
    await ann.menu("Choose the source", "Turn off");
  });

  await test.step("a pupil reaches nothing else", async () => {
    const statuses = await ann.page.evaluate(() =>
      Promise.all(
        ["api/library/accounts", "api/rooms", "api/classroom"].map(async (path) => (await fetch(path)).status),
      ),
    );
    expect(statuses).toEqual([401, 401, 401]);
  });

  await test.step("leave, come back, and be asked before a switch drops the earlier takes", async () => {
    await ben.button("Leave").click();
    await ben.button("Erase and leave").click();
    await expect(row("<b>Ben</b>")).toContainText("Has left");
    await ben.page.getByLabel("Room code").fill(new URL(link).hash.slice(1));
    await join(ben, "<b>Ben</b>");
    await expect(row("<b>Ben</b>")).toHaveText(/^<b>Ben<\/b>2 takes/);
    await teacher.page.getByTitle("Choose the network").click();
    await teacher.dialog.getByRole("radio", { checked: false }).first().click();
    await teacher.button("Switch network").click();
    const question = teacher.page.getByRole("dialog", { name: "Drop takes?" });
    await expect(question).toContainText("2 takes that <b>Ben</b> handed in before leaving");
    await teacher.button("Cancel", question).click();
    await teacher.button("Close", teacher.dialog).click();
  });

  await test.step("remove and lock", async () => {
    await teacher.button("Remove Cleo").click();
    await teacher.button("Remove", teacher.dialog).click();
    await teacher.button("Lock").click();
    await expect(cleo.page.getByText("has removed you")).toBeVisible();
    await cleo.button("Erase and leave").click();
    await cleo.page.getByLabel("Room code").fill(new URL(link).hash.slice(1).toLowerCase());
    await join(cleo, "Cleo again");
    await expect(cleo.alert).toContainText("locked");
    await expectAccessible(cleo.page);
    expect(await storedKeys(cleo.page, "egolens-pupil")).not.toMatch(/takes|model|seat/);
  });

  await test.step("close", async () => {
    expect(await storedKeys(teacher.page, "egolens")).toContain("vectors");
    await teacher.button("Close the room").click();
    await teacher.button("Close and erase").click();
    await expect(teacher.page.getByText("erased 4 takes and every nickname")).toBeVisible();
    expect(await storedKeys(teacher.page, "egolens")).not.toMatch(/takes|model|room/);
    await expect(ann.page.getByRole("heading", { name: "The room has closed" })).toBeVisible();
    expect(await ann.page.evaluate(async () => (await fetch("api/extract")).status)).toBe(401);
  });

  // The Library's database grows a little with a restart; the six takes have over 2 MB of vectors.
  const after = await allFiles(lan.data);
  expect(after.length - before.length).toBeLessThan(300_000);
  expect(`${after}${lan.output}`).not.toContain("Cleo");
});
