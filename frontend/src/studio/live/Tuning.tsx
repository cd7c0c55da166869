import { History, SunMedium } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, Dialog, toast } from "../../ui";
import { ActivitySelect } from "../ActivitySelect";
import { attempt, useSession } from "../context";
import { performer } from "../teach/actions";

/** What helps a model in a new room or new light. */
export function Tuning() {
  const { engine, state, run } = useSession();
  const [adapting, setAdapting] = useState(false);
  const [dragged, setDragged] = useState<number>();
  const restore = () => attempt(engine.send("restoreModel").then(() => toast("Swapped to the previous model")));
  return (
    <div class="row spread tuning">
      <label class="row tight small" title="How readily the model names an activity instead of saying “none of these”">
        <span class="field-label">Sensitivity</span>
        <span class="muted" aria-hidden>
          Strict
        </span>
        <input
          type="range"
          max={1}
          step={0.05}
          value={dragged ?? state.project.sensitivity}
          onInput={({ currentTarget }) => setDragged(currentTarget.valueAsNumber)}
          onChange={({ currentTarget }) =>
            run("setSensitivity", { value: currentTarget.valueAsNumber }).then(() => setDragged(undefined))
          }
        />
        <span class="muted" aria-hidden>
          Eager
        </span>
      </label>
      <div class="row tight">
        <Button kind="quiet" size="small" icon={SunMedium} disabled={!state.source} onClick={() => setAdapting(true)}>
          Adapt to this room
        </Button>
        <Button kind="quiet" size="small" icon={History} disabled={!state.model?.previous} onClick={restore}>
          Previous model
        </Button>
      </div>
      {adapting && <AdaptDialog onClose={() => setAdapting(false)} />}
    </div>
  );
}

function AdaptDialog({ onClose }: { onClose: () => void }) {
  const { state, run } = useSession();
  // The guided start puts doing nothing last, and that shows a room best.
  const [activity, setActivity] = useState(state.project.activities.at(-1)?.id ?? "");
  const start = () => {
    onClose();
    void run("adapt", { activity, performer: performer.value });
  };
  return (
    <Dialog
      title="Adapt to this room"
      onClose={onClose}
      actions={
        <Button kind="primary" onClick={start}>
          Record ten seconds
        </Button>
      }
    >
      <p class="muted">
        A new room or new light can leave the model unsure. Ten seconds of any one activity show it how things look
        here. If that makes it worse, go back with “Previous model”.
      </p>
      <ActivitySelect label="What will you do?" value={activity} onChange={setActivity} />
    </Dialog>
  );
}
