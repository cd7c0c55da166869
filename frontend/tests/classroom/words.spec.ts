import { expect, expectAccessible } from "../support/harness";
import { egolens } from "../support/server";
import { scan, test } from "./school";

test("a pupil gets the teacher's words with the class's model, and hands in motion", async ({ teacher, school }) => {
  await egolens("models", "fetch", "siglip2", "siglip2-text");
  await teacher.button("Recognise everyday activities").click();
  await teacher.trained();
  await teacher.addActivity("juggling");
  await expect(teacher.activity("juggling")).toContainText("Words alone");
  await teacher.show("Room");
  await teacher.button("Open a room").click();
  const ann = await school.pupil(await scan(teacher, "The room’s link"), "Ann");
  await expect(ann.page.getByRole("article")).toHaveCount(2);
  await expect(ann.activity("juggling")).toContainText("0 takes");

  await teacher.button("Send the model").click();
  await expect(ann.activity("juggling")).toContainText("Words alone");
  await ann.button("Record", ann.activity("juggling")).click();
  await ann.button("Hand in 1 take").click();
  await expect(teacher.activity("juggling")).toContainText("Words and 1 take");
  await expectAccessible(ann.page);
});
