import { signal } from "@preact/signals";
import type { Picked } from "../../engine/bridge";
import { attempt, type Session } from "../context";
import { reportSkipped } from "../Job";
import { show } from "../view";

/** Who performs the takes that are made from now on. */
export const performer = signal("");

/** Records a take of each activity in turn, in full view, turning on the camera if no source is on. */
export function record({ engine, state }: Session, activities: string[], seconds?: number): Promise<void> {
  show("live");
  const source = state.source ? Promise.resolve() : engine.useCamera();
  return attempt(source.then(() => engine.send("record", { activities, seconds, performer: performer.value })));
}

/** Makes takes of files. Without an activity, each file's folder names its own. */
export function addFiles({ engine }: Session, files: Picked[], activity?: string): Promise<void> {
  return attempt(engine.send("addFiles", { files, activity, performer: performer.value }).then(reportSkipped));
}
