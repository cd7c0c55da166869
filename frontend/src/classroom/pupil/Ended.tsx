import { Eraser } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Member } from "../../engine/types";
import { attempt, useSession } from "../../studio/context";
import { Button, count, sentence } from "../../ui";
import { Sheet } from "../device/Sheet";
import { leave } from "./leave";

/** What a pupil sees of a room that has closed, or that no longer admits them. */
export function Ended({ member }: { member: Member }) {
  const session = useSession();
  useEffect(() => void attempt(session.engine.stopSource()), []);
  const takes = session.state.project.takes.length;
  const closed = member.status === "closed";
  return (
    <Sheet
      title={closed ? "The room has closed" : "You are not in the room"}
      lead={closed ? "What you handed in has been erased from your teacher’s browser." : sentence(member.message)}
    >
      <section class="card stack">
        <div class="stack tight">
          <h2>Still on this device</h2>
          <p class="muted">
            Your nickname{takes > 0 && ` and ${count(takes, "take")} with pictures`}. Erase what is yours before someone
            else uses it.
          </p>
        </div>
        <Button kind="primary" size="large" icon={Eraser} onClick={() => leave(session)}>
          Erase and leave
        </Button>
      </section>
    </Sheet>
  );
}
