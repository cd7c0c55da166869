import { mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect } from "./support/harness";
import { at, Library, test } from "./support/library";
import { egolens, Server } from "./support/server";

test("a Library is indexed once it has the network, and takes activities in words", async ({ page, card }) => {
  const weights = await mkdtemp(join(tmpdir(), "egolens-weights-"));
  const provide = async (network: string) => {
    const cached = (await egolens("models", "fetch", network)).trim();
    await symlink(cached, join(weights, basename(cached)));
  };
  await provide("efficientnet-b0");
  const server = await Server.launch("--weights", weights);
  const library = new Library(page, server);
  const everyday = page.getByRole("checkbox", { name: /Propose everyday activities/ });

  try {
    await test.step("the page offers the download, and indexes when that is there", async () => {
      await library.claim(await library.ownersLink(), "Ada");
      await library.importUndated("Choose a folder", card);
      await expect(library.button(/^Download \d+ MB$/)).toBeVisible();
      await library.goTo(at("09:00:00"));
      await expect(library.button("Name my days for me")).toBeVisible();

      await provide("siglip2");
      await expect(page.getByRole("progressbar", { name: "Indexing" })).toBeVisible({ timeout: 20_000 });
      await expect(page.getByRole("progressbar", { name: "Indexing" })).toBeHidden({ timeout: 60_000 });
    });

    await test.step("an everyday activity is a label like any other, and teaches", async () => {
      await library.label("cycling");
      await expect(library.labels("model").filter({ hasText: "cycling" }).first()).toBeVisible();
      await library.tab("Activities");
      await expect(page.getByText("riding a bicycle")).toBeVisible();
      await expect(page.getByRole("heading", { name: "Learnt from your words and labels" })).toBeVisible();
      await expect(library.button(/^Download .* GB$/)).toBeHidden();
    });

    await test.step("a description stays text, and brings the offer of the other network", async () => {
      await library.button("Describe travel;cycling").click();
      await page.getByLabel("Descriptions").fill("<b>on my tandem</b>");
      await library.button("Save").click();
      await expect(page.getByText("<b>on my tandem</b>")).toBeVisible();
      await expect(library.button(/^Download .* GB$/)).toBeVisible();
      await page.getByText("Show the 40 activities").click();
      await library.expectAccessible();
    });

    await test.step("a code book replaces the everyday activities, until they are turned on again", async () => {
      await expect(everyday).toBeChecked();
      await library.button("Built-in").click();
      await library.button(/^FPPA/).click();
      await expect(everyday).not.toBeChecked();
      await everyday.check();
      await expect(page.getByText("Show the 40 activities")).toBeVisible();
    });
  } finally {
    await page.goto("about:blank");
    await server.close();
    await rm(weights, { recursive: true });
  }
});
