import type { Activity } from "../engine/types";
import { ActivityName, Button } from "../ui";
import { useSession } from "./context";

/** A small button for each of the project's activities. A double click chooses once. */
export function ActivityChips({ onChoose }: { onChoose: (activity: Activity) => void }) {
  const { state, colour } = useSession();
  return state.project.activities.map((activity) => (
    <Button key={activity.id} class="chip" size="small" onClick={({ detail }) => detail < 2 && onChoose(activity)}>
      <ActivityName name={activity.name} colour={colour(activity.name)} />
    </Button>
  ));
}
