import type { ComponentChildren } from "preact";
import { useSession } from "../../studio/context";
import { PracticeChoice, SourceMenu } from "../../studio/live/SourceMenu";
import { Stage } from "../../studio/live/Stage";

/** What the camera sees, over the choice of camera. The children follow that choice. */
export function Source({ children }: { children?: ComponentChildren }) {
  const { source, recording } = useSession().state;
  return (
    <div class="stack desk-source">
      <Stage />
      {source && !recording && (
        <div class="row tight spread">
          <SourceMenu />
          {children ?? <PracticeChoice />}
        </div>
      )}
    </div>
  );
}
