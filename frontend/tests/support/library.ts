import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { DayView, Mark, Span } from "../../src/library/types";
import { drawClips, ffmpeg } from "./clips";
import { test as base, expect, expectAccessible } from "./harness";
import { Server } from "./server";

export const password = "correct horse";
export const date = "2026-03-01";

/** Returns the time of a wall clock, such as "09:05:00", on the tests' date and in their zone. */
export const at = (clock: string): number => Date.parse(`${date}T${clock}+01:00`);

/** The Library's page, as one person uses it. */
export class Library {
  /** The account whose day is open, or 0 for one's own. */
  owner = 0;
  private visits = 0;

  constructor(
    readonly page: Page,
    readonly server: Server,
  ) {}

  /** The link that `serve` printed. */
  async ownersLink(): Promise<string> {
    await expect.poll(() => this.server.output).toContain("#link=");
    return /http\S+#link=\S+/.exec(this.server.output)?.[0] ?? "";
  }

  async claim(link: string, name: string): Promise<void> {
    await this.page.goto(link);
    await this.page.getByLabel("Name").fill(name);
    await this.page.getByLabel("Password").fill(password);
    await this.button("Open my Library").click();
    await expect(this.button("Sign out")).toBeVisible();
  }

  /** Makes an account for a guest of the first account's days, who uses another page. */
  async invite(name: string, page: Page): Promise<Library> {
    await this.tab("People");
    await this.button("Invite someone").click();
    const guest = new Library(page, this.server);
    await guest.claim(await this.page.getByLabel("Invitation link").inputValue(), name);
    guest.owner = 1;
    return guest;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async tab(name: string): Promise<void> {
    await this.page.getByRole("navigation", { name: "Library" }).getByRole("link", { name }).click();
  }

  async choose(button: string, paths: string | string[]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(paths);
  }

  /** Uploads a folder or a file that holds no date, answers the question, and waits until it is analysed. */
  async importUndated(button: "Choose a folder" | "Choose files", path: string): Promise<void> {
    await this.tab("Import");
    await this.choose(button, path);
    await this.page.getByLabel("Date", { exact: true }).fill(date);
    await this.button("Import on this date").click();
    await expect(this.report().getByText(/Done|Keep the card/)).toBeVisible({ timeout: 500_000 });
  }

  /** The newest import's report. */
  report(): Locator {
    return this.page.getByRole("list", { name: "Imports" }).locator("> li").first();
  }

  /** Opens the day with the cursor at a time. */
  async goTo(time = 0): Promise<void> {
    // Going to the same address again would do nothing, so each visit is numbered.
    const place = `view=day&date=${date}&owner=${this.owner}&at=${time}&visit=${++this.visits}`;
    await this.page.goto(`${this.server.url}library.html#${place}`);
    const ribbon = this.page.getByRole("slider", { name: "The day" });
    await (time ? expect(ribbon).toHaveAttribute("aria-valuenow", `${time / 1000}`) : expect(ribbon).toBeVisible());
  }

  events(): Locator {
    return this.page.getByRole("list", { name: "Events", exact: true }).locator("> li");
  }

  /** The labels on show that a person gave, or that a model proposed. */
  labels(source: "person" | "model"): Locator {
    return this.page.locator(`main li .label[data-source="${source}"] .truncate`);
  }

  /** Presses keys that make one change, and waits until the server has it and the page has caught up. */
  async change(...keys: string[]): Promise<void> {
    const saved = this.page.waitForResponse(/\/(edit|undo|redo)$/);
    for (const key of keys) await this.page.keyboard.press(key);
    expect((await saved).status()).toBe(200);
    await this.settle();
  }

  /** Labels what is selected by typing an activity's name. */
  async label(activity: string): Promise<void> {
    await this.page.keyboard.press("l");
    await expect(this.page.getByLabel("Activity", { exact: true }).last()).toBeFocused();
    await this.page.keyboard.type(activity);
    await this.change("Enter");
  }

  /** Selects a range with the keys I and O. A photo at its end is part of it. */
  async select({ start, end }: Span): Promise<void> {
    await this.goTo(start);
    await this.page.keyboard.press("i");
    await this.goTo(end);
    await this.page.keyboard.press("o");
  }

  /** Waits until the page shows all changes, and the proposals that follow from them. */
  async settle(): Promise<void> {
    await expect(this.page.locator("main [aria-busy=true]")).toHaveCount(0);
  }

  /** Makes a call behind the page's back, as another window would. */
  async call<Answer>(name: string, input: unknown): Promise<Answer> {
    const request = { data: JSON.stringify(input), headers: { "Content-Type": "application/json" } };
    const response = await this.page.request.post(`${this.server.url}api/library/${name}`, request);
    await expect(response).toBeOK();
    return response.json();
  }

  /** Labels some times behind the page's back. */
  async mark(...marks: Mark[]): Promise<void> {
    await this.call("edit", { verb: "label", marks, force: true });
  }

  /** The day as the server has it. */
  day(): Promise<DayView> {
    return this.call("timeline", { date, owner: this.owner });
  }

  /** Returns the server's activity at a wall clock, with a question mark for a proposal, or else the view. */
  async activityAt(clock: string): Promise<string> {
    const event = (await this.day()).events.find(({ start, end }) => start <= at(clock) && at(clock) < end);
    return event?.activity ? `${event.activity}${event.proposed ? "?" : ""}` : (event?.view ?? "nothing");
  }

  async download(link: Locator): Promise<string> {
    const download = this.page.waitForEvent("download");
    await link.click();
    return (await download).path();
  }

  async export(format: string): Promise<string> {
    await this.tab("Results");
    await this.page.getByLabel("Format").selectOption(format);
    return readFile(await this.download(this.button("Download")), "utf8");
  }

  /** Checks the view with axe: wide and light, then dark and at a phone's width. */
  async expectAccessible(): Promise<void> {
    const wide = this.page.viewportSize();
    await expectAccessible(this.page);
    await this.page.emulateMedia({ colorScheme: "dark" });
    await this.page.setViewportSize({ width: 375, height: 740 });
    await expect(() => expectAccessible(this.page)).toPass(); // plots and strips redraw after the resize
    await this.page.emulateMedia({ colorScheme: "light" });
    if (wide) await this.page.setViewportSize(wide);
  }
}

/**
 * Draws a morning of photos, one a minute and named only by their time: scene A from 09:00, B from 09:12, the dark from
 * 09:24, then after a gap A again from 10:00 and B from 10:12. One more file is no picture at all.
 */
async function drawCard(folder: string): Promise<string> {
  const card = join(folder, "card");
  await mkdir(card);
  const clips = await drawClips(join(folder, "clips"), 2);
  const [a = "", b = ""] = clips.people.map((person) => clips.path("waving", person));
  const shoot = (source: string[], hour: string, minute: number, photos: number) =>
    ffmpeg(...source, "-frames:v", `${photos}`, "-start_number", `${minute}`, join(card, `${hour}%02d00.jpg`));
  await shoot(["-i", a], "09", 0, 12);
  await shoot(["-i", b], "09", 12, 12);
  await shoot(["-i", a, "-vf", "lutyuv=y=16+val/50:u=128:v=128"], "09", 24, 3);
  await shoot(["-ss", "1", "-i", a], "10", 0, 12);
  await shoot(["-ss", "1", "-i", b], "10", 12, 12);
  await writeFile(join(card, "110000.jpg"), "not a picture");
  return card;
}

/** The harness's test, with an empty Library on a server of its own, and the folder of a drawn card to import. */
export const test = base.extend<{ library: Library; words: boolean }, { card: string }>({
  card: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "egolens-card-"));
      await use(await drawCard(folder));
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  timezoneId: "Europe/Madrid",
  words: [false, { option: true }],
  library: async ({ page, words }, use) => {
    const server = await Server.launch(...(words ? [] : ["--no-words"]));
    await use(new Library(page, server));
    await page.goto("about:blank");
    await server.close();
  },
});
