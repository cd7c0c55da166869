import type { Activity } from "../../engine/types";
import { ActivityChips } from "../ActivityChips";
import { useSession } from "../context";
import { recentSeconds } from "./Reading";

/** Turns the latest window, or the one that ended at a moment picked on the timeline, into a take. */
export function Corrections({ moment, onDone }: { moment?: number; onDone: () => void }) {
  const { engine, state, run, performer } = useSession();
  // Only a picked moment has this drawn again for each sample.
  const now = moment === undefined ? 0 : (engine.live.value?.time ?? 0);
  const time = moment !== undefined && now - moment <= recentSeconds ? moment : undefined;
  const correct = ({ id }: Activity) => run("correct", { activity: id, performer: performer.value, time }).then(onDone);
  return (
    <fieldset class="row tight" aria-label="Correct a mistake" disabled={state.source?.stalled}>
      <span class="small muted corrections-prompt figures">
        {time === undefined ? "Got it wrong? That was" : `${Math.round(now - time)} s ago, that was`}
      </span>
      <ActivityChips onChoose={correct} />
    </fieldset>
  );
}
