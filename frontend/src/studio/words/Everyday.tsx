import "./words.css";
import { ChevronDown, Sparkles } from "lucide-preact";
import { useId, useState } from "preact/hooks";
import type { Activity } from "../../engine/types";
import { Button, count } from "../../ui";
import { ActivityChip } from "../ActivityChips";
import { useSession } from "../context";

interface Props {
  heading: "h2" | "h3";
  /** Says what choosing an activity does. */
  hint: string;
  onChoose: (activity: Activity) => void;
  onRemove?: () => void;
}

/** One card for all the everyday activities that have no take. */
export function Everyday({ heading: Heading, hint, onChoose, onRemove }: Props) {
  const { everyday } = useSession();
  const [open, setOpen] = useState(false);
  const list = useId();
  if (everyday.length === 0) return null;
  return (
    <article class="card stack tight everyday" aria-label="Everyday activities">
      <div class="everyday-head">
        <Sparkles aria-hidden />
        <div class="grow">
          <Heading>{count(everyday.length, "everyday activity", "everyday activities")}</Heading>
          <p class="small muted">Recognised from words alone</p>
        </div>
      </div>
      <div class="row tight spread">
        <Button
          class="everyday-toggle"
          kind="quiet"
          size="small"
          icon={ChevronDown}
          aria-expanded={open}
          aria-controls={list}
          onClick={() => setOpen(!open)}
        >
          {open ? "Hide them" : "Show them"}
        </Button>
        {onRemove && (
          <Button kind="quiet" size="small" title="Remove these, and keep your own activities" onClick={onRemove}>
            Use only my own
          </Button>
        )}
      </div>
      <div id={list} hidden={!open}>
        <p class="small muted">{hint}</p>
        <div class="everyday-list">
          {open &&
            everyday.map((activity) => <ActivityChip key={activity.id} activity={activity} onChoose={onChoose} />)}
        </div>
      </div>
    </article>
  );
}
