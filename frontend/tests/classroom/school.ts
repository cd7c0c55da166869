import type { Browser, BrowserContext, BrowserContextOptions } from "@playwright/test";
import { chromiumPath } from "../support/browser";
import { freePort } from "../support/drivers";
import { test as base, expect } from "../support/harness";
import { Server } from "../support/server";
import { Studio } from "../support/studio";

/** Chromium finds this name on loopback, yet treats it as another machine's: without HTTPS it gets no camera. */
export const host = "teacher.local";

const phone: BrowserContextOptions = { viewport: { width: 390, height: 780 }, hasTouch: true, reducedMotion: "reduce" };

/** School opens devices, each with its own storage, and closes them after the test. */
class School {
  readonly errors: Error[] = [];
  readonly #contexts: BrowserContext[] = [];

  constructor(private readonly browser: Browser) {}

  /** Opens a link on a phone that trusts any certificate and allows its camera, unless the options say otherwise. */
  async device(link: string, options: BrowserContextOptions = {}): Promise<Studio> {
    const context = await this.browser.newContext({
      ...phone,
      ignoreHTTPSErrors: true,
      permissions: ["camera"],
      ...options,
    });
    this.#contexts.push(context);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.errors.push(error));
    await page.goto(link, { waitUntil: "commit" });
    return new Studio(page);
  }

  async pupil(link: string, nickname: string): Promise<Studio> {
    const pupil = await this.device(link);
    await join(pupil, nickname);
    await expect(pupil.page.getByRole("heading", { name: nickname })).toBeVisible();
    return pupil;
  }

  async close(): Promise<void> {
    for (const context of this.#contexts) await context.close();
  }
}

export async function join(pupil: Studio, nickname: string): Promise<void> {
  await pupil.page.getByLabel("Nickname").fill(nickname);
  await pupil.button("Join").click();
}

/** Returns what a QR code holds. */
export async function scan({ page }: Studio, name: string): Promise<string> {
  return (await page.getByRole("link", { name }).last().getAttribute("href")) ?? "";
}

/** Opens a room for these activities in an empty Studio, and returns its link. */
export async function openRoom(teacher: Studio, activities: string[]): Promise<string> {
  await teacher.button("Start from videos or photos").click();
  for (const activity of activities) await teacher.addActivity(activity);
  await teacher.show("Room");
  await teacher.button("Open a room").click();
  return scan(teacher, "The room’s link");
}

/** The harness's test with `serve --lan`, on loopback alone. */
export const test = base.extend<{ school: School; teacher: Studio }, { lan: Server }>({
  launchOptions: [
    {
      executablePath: chromiumPath(),
      args: ["--use-fake-device-for-media-stream", "--no-proxy-server", `--host-resolver-rules=MAP ${host} 127.0.0.1`],
    },
    { scope: "worker" },
  ],
  lan: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await Server.launch("--lan", "--lan-listen", `127.0.0.1:${await freePort()}`, "--lan-name", host);
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ lan }, use) => use(lan.url),
  school: async ({ browser }, use) => {
    const school = new School(browser);
    await use(school);
    await school.close();
    expect(school.errors).toEqual([]);
  },
  teacher: async ({ page }, use) => {
    await page.goto("./");
    await use(new Studio(page));
  },
});
