import { Button, count, Dialog } from "../../ui";
import { fullName } from "../activities/names";
import { briefStyle, dateName, wallSpan } from "../time";
import type { Hit } from "../types";

interface Props {
  /** The hits that a person has given another label. */
  labelled: Hit[];
  /** How many other hits are about to be labelled. */
  others: number;
  /** The new label, or "" for none. */
  activity: string;
  onAnswer: (answer: "replace" | "keep" | "cancel") => void;
}

const mostListed = 5;

/** Asks before people's labels are replaced. */
export function Replace({ labelled, others, activity, onAnswer }: Props) {
  const labels = count(labelled.length, "label");
  return (
    <Dialog
      title={activity ? `Replace ${labels} with “${fullName(activity)}”?` : `Clear ${labels}?`}
      onClose={() => onAnswer("cancel")}
      actions={
        <>
          <Button onClick={() => onAnswer("cancel")}>Cancel</Button>
          <Button kind="danger" onClick={() => onAnswer("replace")}>
            {activity ? "Replace" : "Clear"}
          </Button>
          {others > 0 && activity && (
            <Button kind="primary" onClick={() => onAnswer("keep")}>
              Label only the other {others > 1 ? others : "one"}
            </Button>
          )}
        </>
      }
    >
      <ul class="lines">
        {labelled.slice(0, mostListed).map((hit) => (
          <li key={hit.start}>
            <span class="figures muted">
              {dateName(hit.date, briefStyle(labelled))}, {wallSpan(hit, hit.zone)}
            </span>
            <strong class="grow truncate">{fullName(hit.activity ?? "")}</strong>
            {hit.by && <span class="muted truncate">by {hit.by}</span>}
          </li>
        ))}
        {labelled.length > mostListed && <li class="muted">and {labelled.length - mostListed} more</li>}
      </ul>
    </Dialog>
  );
}
