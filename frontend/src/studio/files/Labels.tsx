import { CheckCheck, X } from "lucide-preact";
import type { Review, State } from "../../engine/types";
import { ActivityName, Button, IconButton, type Span, Timeline } from "../../ui";
import { ActivityChips } from "../ActivityChips";
import { useSession } from "../context";

/** Says whether labels on this file can teach a model along time. */
function learnsAlongTime({ project, room }: State, review: Review): boolean {
  return review.kind === "video" && !project.words && !room;
}

/** What a person has labelled of the open video. */
export function LabelStrip({ review }: { review: Review }) {
  const { stretch } = useSession();
  if (review.labels.length === 0) return null;
  return (
    <div class="review-labels">
      <Timeline
        label="Your labels"
        start={0}
        end={review.duration}
        stretches={review.labels.map(stretch)}
        format={null}
      />
    </div>
  );
}

/** Says how to label, and once that has begun offers to finish it. */
export function LabelHint({ review }: { review: Review }) {
  const { state, run, performer } = useSession();
  if (review.labels.length === 0) {
    return (
      <p class="small muted review-hint">To teach from a stretch, drag along the timeline or choose an episode.</p>
    );
  }
  return (
    <div class="row spread review-hint">
      <p class="small muted">
        The thin strip shows your labels. {review.unlabelled ? "The rest is unknown." : "They cover the whole video."}
      </p>
      {learnsAlongTime(state, review) && (review.unlabelled || !state.project.none) && (
        <Button
          size="small"
          icon={CheckCheck}
          disabled={!!state.job}
          title="Teach that the rest of this video shows no activity"
          onClick={() => run("labelRest", { performer: performer.value })}
        >
          Mark as fully labelled
        </Button>
      )}
    </div>
  );
}

interface Props {
  review: Review;
  span: Span;
  title: string;
  onDone: () => void;
}

/** Asks what a marked stretch shows. */
export function TeachStretch({ review, span: { start, end }, title, onDone }: Props) {
  const { state, run, performer, colour } = useSession();
  const { activities, none } = state.project;
  const hasNone = none || activities.some(({ name }) => name.toLowerCase() === "no activity");
  const teach = (label: { activity: string } | { none: true }) => {
    onDone();
    void run("teachStretch", { start, end, ...label, performer: performer.value });
  };
  return (
    <fieldset class="row tight" aria-label="Teach from the marked stretch">
      <span class="small figures">
        Teach <strong>{title}</strong> as{activities.length === 0 && " an activity, once you have added one"}
      </span>
      <ActivityChips onChoose={({ id }) => teach({ activity: id })} />
      {activities.length > 0 && !hasNone && learnsAlongTime(state, review) && (
        <Button class="chip" size="small" onClick={({ detail }) => detail < 2 && teach({ none: true })}>
          <ActivityName name="No activity" colour={colour(null)} />
        </Button>
      )}
      <IconButton icon={X} size="small" label="Clear the mark" onClick={onDone} />
    </fieldset>
  );
}
