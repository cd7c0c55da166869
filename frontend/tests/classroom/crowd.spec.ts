import { setTimeout as sleep } from "node:timers/promises";
import { expect, long } from "../support/harness";
import { openRoom, test } from "./school";

const activities = ["wave", "clap", "drink", "rest"];
const pupils = 30;
const samples = 16;
const channels: Record<string, number> = { vgg16: 512, mobilenetv3: 960 };

/** Returns a number from 0 to 255 that looks random. */
const noise = (seed: number, index: number) => (Math.imul(seed * 7919 + index, 0x9e3779b1) ** 2 % 65521) & 255;

/** Returns a take's vectors, as 16-bit floats from 1 to 2 in which the activity, the pupil and chance have equal parts. */
function vectors(backbone: string, pupil: number, activity: number, take: number): Buffer {
  // Two streams, each with six means and six maxima of every channel.
  const values = 2 * 12 * (channels[backbone] ?? 0);
  const rowLength = 8 + 2 * values;
  const record = Buffer.alloc(samples * rowLength);
  for (let row = 0; row < samples; row++) {
    record.writeDoubleLE(row / 4, row * rowLength);
    const seeds = [activity, 10 + pupil, 100 + (pupil * 8 + take) * samples + row];
    for (let i = 0; i < values; i++) {
      record.writeUInt16LE(
        0x3c00 + seeds.reduce((sum, seed) => sum + noise(seed * 31, i), 0),
        row * rowLength + 8 + 2 * i,
      );
    }
  }
  return record;
}

/** Hands in two takes of each activity and fetches the model, as a pupil's page does. */
async function attend(room: string, pupil: number): Promise<void> {
  let backbone = "";
  const visit = async (header: object, data: Uint8Array = new Uint8Array()) => {
    const text = `2 ${JSON.stringify({ name: `Pupil ${pupil}`, backbone, ...header })}\n`;
    const body = Buffer.concat([Buffer.from(text), data]);
    const response = await fetch(room, { method: "POST", headers: { "Egolens-Guest": `key ${pupil}` }, body });
    const answer = Buffer.from(await response.arrayBuffer());
    expect(response.status, `${answer.subarray(0, 200)}`).toBe(200);
    const end = answer.indexOf("\n");
    return { ...JSON.parse(`${answer.subarray(2, end)}`), length: answer.length - end - 1 };
  };
  const { lesson } = await visit({});
  backbone = lesson.recipe.spec.backbone;
  const letter = (n: number) => String.fromCharCode(65 + n);
  const takes = Array.from({ length: 2 * activities.length }, (_, n) => ({
    id: `${letter(pupil % 26)}${letter(Math.floor(pupil / 26))}${letter(n)}`.padEnd(16, "A"),
    activity: lesson.activities[n % activities.length].id,
    samples,
    duration: samples / 4,
  }));
  let answer = await visit({ takes });
  for (const [n, { id }] of takes.entries()) {
    const record = vectors(backbone, pupil, n % activities.length, n);
    while (answer.wanted?.id === id) {
      const { offset } = answer.wanted;
      answer = await visit({ takes, sending: answer.wanted }, record.subarray(offset, offset + (128 << 10)));
    }
  }
  expect(answer.received).toHaveLength(takes.length);
  for (; !answer.model; answer = await visit({ takes })) await sleep(2000);
  const { id, size } = answer.model;
  for (let offset = 0; offset < size; ) offset += (await visit({ takes, wanted: { id, offset } })).length;
  await visit({ takes, model: id });
}

// With PLAYWRIGHT_LIST_PRINT_STEPS=1, the reporter gives each step's time.
test("thirty pupils hand in eight takes each, all at once", async ({ teacher, lan }) => {
  long();
  const code = new URL(await openRoom(teacher, activities)).hash.slice(1);
  const attending = Promise.all(Array.from({ length: pupils }, (_, n) => attend(`${lan.url}api/rooms/${code}`, n)));
  const roster = teacher.page.getByRole("region", { name: "Pupils" });
  const patient = expect.configure({ timeout: 0 });
  const step = (name: string, done: () => Promise<unknown>) => test.step(name, () => Promise.race([attending, done()]));

  await step("hand in", () => patient(roster.getByText("8 takes")).toHaveCount(pupils));
  await step("train", () => patient(teacher.model).toHaveText("Model ready"));
  await step("score", () => patient(roster.getByText(/^\d+%$/)).toHaveCount(pupils));
  await teacher.button("Send the model").click();
  await test.step("receive", () => attending);
  await expect(roster).toContainText(`${pupils} of ${pupils} have this model`);
});
