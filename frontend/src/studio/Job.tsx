import type { ComponentChildren } from "preact";
import { Button, count, Progress, percent, sentence, useLasting } from "../ui";
import { useSession } from "./context";

/** On a fast server a take waits for less than this, which is no news. */
const graceMilliseconds = 1000;

/** The progress of work on files or takes, with a way to stop it. */
export function JobProgress() {
  const { state, run } = useSession();
  if (!state.job) return null;
  return (
    <Work title={state.job.doing.replace(/^./, (first) => first.toUpperCase())} progress={state.job.progress}>
      <Button size="small" onClick={() => run("cancelJob")}>
        Cancel
      </Button>
    </Work>
  );
}

/** The takes that are saved and wait for the server, with a way to drop them. */
export function BacklogProgress() {
  const { state, run } = useSession();
  const { backlog, job, connection } = state;
  if (!useLasting(!!backlog, graceMilliseconds) || !backlog || job) return null;
  const { takes, progress, problem } = backlog;
  const reading = connection.status === "open" && !problem;
  const title = reading ? `Reading takes: ${takes.length} to go` : `${count(takes.length, "take")} saved, not yet read`;
  return (
    <Work title={title} progress={progress} problem={problem}>
      <Button size="small" title="Delete the takes that wait" onClick={() => run("deleteTakes", { ids: takes })}>
        {takes.length > 1 ? "Drop them" : "Drop it"}
      </Button>
    </Work>
  );
}

function Work(props: { title: string; progress: number; problem?: string; children: ComponentChildren }) {
  const { title, progress, problem, children } = props;
  return (
    <div class="job">
      <span class="truncate small">{title}</span>
      <span class="small muted figures">{progress > 0 && percent(progress)}</span>
      {children}
      <Progress label={title} value={progress || undefined} />
      {problem && (
        <p class="small job-problem" role="alert">
          {sentence(problem)}
        </p>
      )}
    </div>
  );
}
