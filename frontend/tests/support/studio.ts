import { expect, type Locator, type Page } from "@playwright/test";
import type { Clips } from "./clips";

/** Studio works the Studio's page as its user would. */
export class Studio {
  readonly label: Locator;
  readonly model: Locator;
  readonly alert: Locator;
  readonly dialog: Locator;

  constructor(readonly page: Page) {
    this.label = page.getByRole("status", { name: "Live label" });
    this.model = page.getByRole("status", { name: "Model" });
    this.alert = page.getByRole("alert");
    this.dialog = page.getByRole("dialog").last();
  }

  button(name: string | RegExp, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  activity(name: string): Locator {
    return this.page.getByRole("article", { name, exact: true });
  }

  takes(activity: string): Locator {
    return this.button(/^Take \d+$/, this.activity(activity));
  }

  async show(view: string): Promise<void> {
    await this.button(view, this.page.getByRole("navigation", { name: "Views" })).click();
  }

  /** Chooses an item of the menu whose button has this title. */
  async menu(title: string, item: string): Promise<void> {
    await this.page.getByTitle(title, { exact: true }).click();
    await this.button(item, this.page.locator(":popover-open")).click();
  }

  /** Answers the file chooser that an action opens. */
  async choose(open: () => Promise<void>, files: string | string[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), open()]);
    await chooser.setFiles(files);
  }

  /** Saves the download that a menu's item starts, and returns its path. */
  async save(title: string, item: string, path: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.menu(title, item)]);
    await download.saveAs(path);
    return path;
  }

  async addActivity(name: string): Promise<void> {
    const field = this.page.getByLabel("New activity");
    // A click waits for a closing dialog to uncover the field. Filling it would not, and would type nothing.
    await field.click();
    await field.fill(name);
    await field.press("Enter");
    await expect(this.activity(name)).toBeVisible();
  }

  /** Adds files to an activity, and waits for their takes. */
  async addTakes(activity: string, files: string[]): Promise<void> {
    const counted = this.activity(activity).getByText(/^\d+ takes?$/);
    const before = Number.parseInt(await counted.innerText(), 10);
    await this.choose(() => this.button("Add videos or photos", this.activity(activity)).click(), files);
    await expect(counted).toHaveText(new RegExp(`^${before + files.length} take`));
  }

  /** Teaches an empty project from these people's clips. */
  async teach(clips: Clips, activities: string[], people: string[]): Promise<void> {
    await this.button("Start from videos or photos").click();
    for (const activity of activities) await this.addActivity(activity);
    for (const person of people) {
      await this.page.getByLabel("Who is performing").fill(person);
      for (const activity of activities) await this.addTakes(activity, [clips.path(activity, person)]);
    }
    await this.trained();
  }

  async trained(): Promise<void> {
    await expect(this.model).toHaveText("Model ready");
  }

  async importFile(path: string): Promise<void> {
    await this.choose(() => this.menu("Projects", "Import a project or model"), path);
  }

  /** Opens a video in the Files view, and returns the answer for the whole of it. */
  async review(video: string): Promise<string> {
    await this.show("Files");
    await this.choose(() => this.button("Choose a video").click(), video);
    const answer = this.page.getByRole("status", { name: "The whole file" });
    await expect(answer).toHaveText(/./);
    await expect(this.page.getByRole("progressbar")).toHaveCount(0);
    return answer.innerText();
  }
}
