import type { Picked } from "../../engine/bridge";
import { attempt, type Session } from "../context";
import { reportSkipped } from "../Job";
import { show } from "../view";

/** Opens a video, or some photos, in the Files view. */
export function review({ engine }: Session, files: Picked[]): Promise<void> {
  show("files");
  return attempt(engine.send("review", { files }).then(reportSkipped));
}
