import type { Picked } from "../../engine/commands";
import { attempt, type Session } from "../context";
import { show } from "../view";

/** The series under way, which a double click must not ask for twice. */
let series: { activities: string; done: Promise<void> } | undefined;

/** Records a take of each activity in turn, in full view, turning on the camera if no source is on. */
export function record(
  { engine, state, performer, tell }: Session,
  activities: string[],
  seconds?: number,
): Promise<void> {
  show("live");
  if (series?.activities === activities.join()) return series.done;
  const source = state.source ? Promise.resolve() : engine.useCamera();
  const done = attempt(
    source.then(() => engine.send("record", { activities, seconds, performer: performer.value })).then(tell),
  ).finally(() => {
    if (series?.done === done) series = undefined;
  });
  series = { activities: activities.join(), done };
  return done;
}

/** Makes takes of files. Without an activity, each file's folder names its own. */
export function addFiles({ run, performer }: Session, files: Picked[], activity?: string): Promise<void> {
  return run("addFiles", { files, activity, performer: performer.value });
}
