import { expect, expectAccessible } from "../support/harness";
import type { Studio } from "../support/studio";
import { host, scan, test } from "./school";

const passed = ({ page }: Studio) => page.getByRole("img", { name: "Passed" });

test("a phone is the camera", async ({ teacher, school }) => {
  await teacher.button("Try drawn figures").click();
  await teacher.menu("Choose the source", "A phone");
  const link = await scan(teacher, "The phone’s link");
  await expectAccessible(teacher.page);
  const phone = await school.device(link);
  await expect(phone.page.getByRole("heading", { name: "This phone is the camera" })).toBeVisible();
  await expect(teacher.dialog).toBeHidden();
  await expect(teacher.page.getByRole("img", { name: "Flow picture" })).toBeVisible();

  await teacher.addActivity("cook");
  await teacher.button("Record", teacher.activity("cook")).click();
  await expect(teacher.takes("cook")).toHaveCount(1);
  await expectAccessible(phone.page);
  // Lending a camera earns no extraction.
  expect(await phone.page.evaluate(async () => (await fetch("api/extract")).status)).toBe(401);

  await phone.button("Turn off").click();
  await expect(teacher.alert).toContainText("No phone is sending");
});

test("the check tells an unreachable computer, a certificate and a camera apart", async ({ teacher, school }) => {
  await teacher.page.goto("./#room");
  await teacher.button("Check a device").click();
  await expect(teacher.dialog).toContainText("Nothing has arrived yet");
  await teacher.page.getByLabel("Address").selectOption({ index: 1 });
  await expect.poll(() => scan(teacher, "The check’s link")).toMatch("http://127.0.0.1:");
  await teacher.page.getByLabel("Address").selectOption({ index: 0 });
  await expect.poll(() => scan(teacher, "The check’s link")).toMatch(`http://${host}:`);

  const phone = await school.device(await scan(teacher, "The check’s link"), {
    ignoreHTTPSErrors: false,
    permissions: [],
  });
  await expect(phone.page.getByRole("heading", { name: "Your browser is about to warn you" })).toBeVisible();
  await expect(teacher.dialog).toContainText("does not trust its certificate");
  await expect(passed(teacher)).toHaveCount(1);
  await expectAccessible(phone.page);
  await expectAccessible(teacher.page);

  await phone.page.getByRole("link", { name: "Continue" }).click();
  await phone.button("Advanced").click();
  await phone.page.getByRole("link", { name: `Proceed to ${host}` }).click();
  await expect(phone.page.getByText("The camera is blocked")).toBeVisible();
  await expect(teacher.dialog).toContainText("has not given the page its camera");
  await expect(passed(teacher)).toHaveCount(3);

  await phone.page.context().grantPermissions(["camera"]);
  await phone.button("Try again").click();
  await expect(passed(phone)).toHaveCount(4);
  await expect(teacher.dialog).toContainText("ready for the lesson");
});
