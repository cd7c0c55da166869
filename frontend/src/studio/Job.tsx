import { Button, count, Progress, percent, toastError } from "../ui";
import { useSession } from "./context";

const mostNamed = 3;

/** The progress of work on files or takes, with a way to stop it. */
export function JobProgress() {
  const { state, run } = useSession();
  if (!state.job) return null;
  return (
    <div class="job">
      <span class="truncate small">{state.job.title}</span>
      <span class="small muted figures">{percent(state.job.progress)}</span>
      <Button size="small" onClick={() => run("cancelJob")}>
        Cancel
      </Button>
      <Progress label={state.job.title} value={state.job.progress} />
    </div>
  );
}

/** Shows why files were skipped. */
export function reportSkipped(reasons: string[]): void {
  if (reasons.length === 0) return;
  const rest = reasons.length - mostNamed;
  const more = rest > 0 ? [`${count(rest, "more file")} skipped.`] : [];
  toastError([...reasons.slice(0, mostNamed), ...more].join("\n"));
}
