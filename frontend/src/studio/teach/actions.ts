import type { Picked } from "../../engine/commands";
import { attempt, type Session } from "../context";
import { show } from "../view";

/** Records a take of each activity in turn, in full view, turning on the camera if no source is on. */
export function record(
  { engine, state, performer, tell }: Session,
  activities: string[],
  seconds?: number,
): Promise<void> {
  show("live");
  const source = state.source ? Promise.resolve() : engine.useCamera();
  return attempt(
    source.then(() => engine.send("record", { activities, seconds, performer: performer.value })).then(tell),
  );
}

/** Makes takes of files. Without an activity, each file's folder names its own. */
export function addFiles({ run, performer }: Session, files: Picked[], activity?: string): Promise<void> {
  return run("addFiles", { files, activity, performer: performer.value });
}
