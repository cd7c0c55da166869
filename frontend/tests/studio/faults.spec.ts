import { readFile, writeFile } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { expect } from "../support/harness";
import { test } from "../support/taught";

test("a denied camera says how to allow it, and the drawn figures still work", async ({ page, studio }) => {
  await studio.button("Start with my camera").click();
  await expect(studio.alert).toContainText(/blocked.*allow it/);
  await studio.button("Try drawn figures").click();
  await expect(page.getByRole("img", { name: "Flow picture" })).toBeVisible();
});

test("a file that is not video is named, and the files beside it are kept", async ({ taught, drawn }, info) => {
  const fake = info.outputPath("notes.mp4");
  await writeFile(fake, "These are notes, not a video.");
  const add = taught.button("Add videos or photos", taught.activity("waving"));
  await taught.choose(() => add.click(), [fake, drawn.path("waving", drawn.people[2] ?? "")]);
  await expect(taught.alert).toContainText(/notes\.mp4: .+[;.] ./);
  await expect(taught.takes("waving")).toHaveCount(3);
});

test("a model of a spec that no server has is refused, and the open project stays", async ({ taught }, info) => {
  const path = await taught.save("Projects", "Export model only", info.outputPath("model.egolens"));
  const file = await readFile(path);
  file.write("vgg19", file.indexOf("vgg16"));
  // The file ends in a CRC-32 of the rest.
  file.writeUInt32LE(crc32(file.subarray(0, -4)), file.length - 4);
  await writeFile(path, file);
  await taught.importFile(path);
  await expect(taught.alert).toContainText(/vgg19.*; use/);
  await expect(taught.takes("waving")).toHaveCount(2);
});

test("the page reconnects by itself when the server restarts", async ({ page, taught, server }) => {
  const figure = page.getByLabel("What the figure does");
  const lost = page.getByText("The server is not answering");
  await taught.button("Use drawn figures").click();
  await figure.selectOption("waving");
  await expect(taught.label).toHaveText("waving");

  await server.stop("SIGKILL");
  try {
    await expect(lost).toBeVisible();
    await expect(taught.label).toHaveText("No answer");
    await figure.selectOption("squatting");
  } finally {
    await server.start();
  }
  await expect(lost).toBeHidden();
  await expect(taught.label).toHaveText("squatting");
});
