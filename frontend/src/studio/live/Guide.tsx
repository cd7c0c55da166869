import { Play } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Recording, Source } from "../../engine/types";
import { activityColour, Button, Progress } from "../../ui";
import { useSession } from "../context";
import { record } from "../teach/actions";

/** Says what to do next on the way to a first model, and how far a recording has come. */
export function Guide() {
  const session = useSession();
  const { project, source, recording, training, lacking, backlog } = session.state;
  if (recording) return <Series recording={recording} />;
  if (source && project.activities.length === 0 && !project.words)
    return <Suggestions key={source.kind} source={source} />;
  if (backlog) {
    const read = project.takes.length - backlog.takes.length + backlog.progress;
    return (
      <div class="stack guide">
        <h2>Reading your takes…</h2>
        <Progress label="Takes read" value={read / project.takes.length} />
        <p class="muted">They are saved, and you can rest. {lacking}</p>
      </div>
    );
  }
  if (training || session.readingWords) {
    return (
      <div class="stack guide">
        <h2>Learning…</h2>
        <Progress label="Learning" />
      </div>
    );
  }
  const untaught = session.own.filter(({ id }) => !project.takes.some((take) => take.activity === id));
  const ids = untaught.map(({ id }) => id);
  return (
    <div class="stack guide">
      <h2>Nothing to recognise yet</h2>
      <p class="muted">{lacking}</p>
      {source && ids.length > 0 && (
        <Button kind="primary" icon={Play} onClick={() => record(session, [...ids, ...ids])}>
          Record two takes of each
        </Button>
      )}
    </div>
  );
}

function Suggestions({ source }: { source: Source }) {
  const { run, performer } = useSession();
  const [names, setNames] = useState(source.suggestions);
  const start = (event: Event) => {
    event.preventDefault();
    void run("guide", { names: names.filter((name) => name.trim()), performer: performer.value });
  };
  return (
    <form class="stack guide" onSubmit={start}>
      <div class="stack tight">
        <h2>Your first minute</h2>
        <p class="muted">
          {source.practice
            ? "The figure will act out each of these twice."
            : "Step back into view. You’ll act out each of these twice, after a countdown. Change any you like."}
        </p>
      </div>
      <div class="stack tight">
        {source.suggestions.map((suggestion, index) => (
          <label key={suggestion} class="inline-field">
            <span class="dot" style={{ background: activityColour(index) }} />
            <input
              aria-label={`Activity ${index + 1}`}
              readOnly={!!source.practice}
              value={names[index]}
              onInput={({ currentTarget }) => setNames(names.with(index, currentTarget.value))}
            />
          </label>
        ))}
      </div>
      <Button kind="primary" type="submit" icon={Play}>
        Start recording
      </Button>
    </form>
  );
}

function Series({ recording: { take, takes } }: { recording: Recording }) {
  const { source } = useSession().state;
  return (
    <div class="stack tight">
      <div class="row spread">
        <h2>{takes > 1 ? `Take ${take} of ${takes}` : "One take"}</h2>
        <p class="muted">
          {source?.practice
            ? "The drawn figure goes through the same steps as a camera’s picture."
            : "Begin during the countdown, and keep going until the bar is full."}
        </p>
      </div>
      {takes > 1 && <Progress label="Takes recorded" value={(take - 1) / takes} />}
    </div>
  );
}
