import type { Activity } from "../engine/types";
import { ActivityName, Button } from "../ui";
import { useSession } from "./context";

interface Props {
  onChoose: (activity: Activity) => void;
}

/** A small button for each of the user's own activities, and a list of the everyday ones. */
export function ActivityChips({ onChoose }: Props) {
  const { own, everyday } = useSession();
  const choose = (select: HTMLSelectElement) => {
    const activity = everyday.find(({ id }) => id === select.value);
    select.value = "";
    if (activity) onChoose(activity);
  };
  return (
    <>
      {own.map((activity) => (
        <ActivityChip key={activity.id} activity={activity} onChoose={onChoose} />
      ))}
      {everyday.length > 0 && (
        <select class="compact" aria-label="An everyday activity" onChange={(event) => choose(event.currentTarget)}>
          <option value="">An everyday activity…</option>
          {everyday
            .toSorted((a, b) => a.name.localeCompare(b.name))
            .map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
        </select>
      )}
    </>
  );
}

/** A small button for one activity. A double click chooses once. */
export function ActivityChip({ activity, onChoose }: Props & { activity: Activity }) {
  const { colour } = useSession();
  return (
    <Button class="chip" size="small" onClick={({ detail }) => detail < 2 && onChoose(activity)}>
      <ActivityName name={activity.name} colour={colour(activity.name)} />
    </Button>
  );
}
