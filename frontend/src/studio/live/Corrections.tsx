import { ActivityName, Button } from "../../ui";
import { useSession } from "../context";
import { recentSeconds } from "./Reading";

/** Turns the latest window, or the one that ended at a moment picked on the timeline, into a take. */
export function Corrections({ moment, onDone }: { moment?: number; onDone: () => void }) {
  const { engine, state, colour, change } = useSession();
  const now = engine.live.value?.time ?? 0;
  const time = moment !== undefined && now - moment <= recentSeconds ? moment : undefined;
  return (
    <fieldset class="row tight" aria-label="Correct a mistake">
      <span class="small muted corrections-prompt figures">
        {time === undefined ? "Got it wrong? That was" : `${Math.round(now - time)} s ago, that was`}
      </span>
      {state.project.activities.map(({ id, name }) => (
        <Button
          key={id}
          class="chip"
          size="small"
          onClick={() => change(`Added that moment to ${name}`, "correct", { activity: id, time }).then(onDone)}
        >
          <ActivityName name={name} colour={colour(name)} />
        </Button>
      ))}
    </fieldset>
  );
}
