import type { Picked } from "../../engine/commands";
import type { Session } from "../context";
import { show } from "../view";

/** Opens a video, or some photos, in the Files view. */
export function review({ run }: Session, files: Picked[]): Promise<void> {
  show("files");
  return run("review", { files });
}
