import type { Session } from "../../studio/context";

export function leave({ engine, run }: Session): Promise<void> {
  engine.camera.close();
  return run("leaveRoom");
}
