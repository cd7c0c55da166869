import { ChevronDown } from "lucide-preact";
import type { Activity } from "../engine/types";
import { ActivityName, Button, Menu, MenuItem } from "../ui";
import { useSession } from "./context";

interface Props {
  onChoose: (activity: Activity) => void;
}

/** A small button for each of the user's own activities, and a menu of the everyday ones. */
export function ActivityChips({ onChoose }: Props) {
  const { own, everyday } = useSession();
  return (
    <>
      {own.map((activity) => (
        <ActivityChip key={activity.id} activity={activity} onChoose={onChoose} />
      ))}
      {everyday.length > 0 && (
        <Menu
          label="Choose an everyday activity"
          size="small"
          button={
            <>
              An everyday activity
              <ChevronDown aria-hidden />
            </>
          }
        >
          {everyday
            .toSorted((a, b) => a.name.localeCompare(b.name))
            .map((activity) => (
              <MenuItem key={activity.id} onClick={() => onChoose(activity)}>
                {activity.name}
              </MenuItem>
            ))}
        </Menu>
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
