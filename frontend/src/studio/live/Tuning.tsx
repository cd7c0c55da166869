import { History, SunMedium } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, Dialog } from "../../ui";
import { ActivitySelect } from "../ActivitySelect";
import { AnswerSettings } from "../AnswerSettings";
import { useSession } from "../context";

/** What helps a model in a new room or new light. */
export function Tuning() {
  const { state, run } = useSession();
  const [adapting, setAdapting] = useState(false);
  return (
    <div class="row spread tuning">
      <AnswerSettings />
      <div class="row tight">
        <Button
          class="flush"
          kind="quiet"
          size="small"
          icon={SunMedium}
          disabled={!state.source || !!state.project.none || (state.project.words && state.project.takes.length === 0)}
          onClick={() => setAdapting(true)}
        >
          Adapt to this room
        </Button>
        <Button
          kind="quiet"
          size="small"
          icon={History}
          disabled={!state.model?.previous}
          onClick={() => run("restoreModel")}
        >
          Previous model
        </Button>
      </div>
      {adapting && <AdaptDialog onClose={() => setAdapting(false)} />}
    </div>
  );
}

function AdaptDialog({ onClose }: { onClose: () => void }) {
  const { state, own, run, performer } = useSession();
  // The guided start puts doing nothing last, and that shows a room best.
  const [activity, setActivity] = useState((own.at(-1) ?? state.project.activities[0])?.id ?? "");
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
