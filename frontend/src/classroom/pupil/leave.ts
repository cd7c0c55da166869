import { attempt, type Session } from "../../studio/context";
import { toast } from "../../ui";

export function leave({ engine }: Session): Promise<void> {
  engine.camera.close();
  return attempt(engine.send("leaveRoom").then(() => toast("Erased from this device")));
}
