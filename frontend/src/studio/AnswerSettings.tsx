import { useState } from "preact/hooks";
import type { Streams } from "../engine/types";
import { Button, Notice, Segmented } from "../ui";
import { useSession } from "./context";

const usualSensitivity = 0.5;

export const streamTitles: Record<Streams, string> = { appearance: "Appearance", motion: "Motion", both: "Both" };

/** The two settings that change a model's answers. They stand wherever those answers do. */
export function AnswerSettings() {
  const { state, run } = useSession();
  const [dragged, setDragged] = useState<number>();
  if (!state.model) return null;
  return (
    <div class="row answer-settings">
      <label class="row tight small" title="How readily the model names an activity instead of saying “none of these”">
        <span class="field-label">Sensitivity</span>
        <span class="muted" aria-hidden>
          Strict
        </span>
        <input
          type="range"
          max={1}
          step={0.05}
          value={dragged ?? state.project.sensitivity}
          onInput={({ currentTarget }) => setDragged(currentTarget.valueAsNumber)}
          onChange={({ currentTarget }) =>
            run("setView", { sensitivity: currentTarget.valueAsNumber }).then(() => setDragged(undefined))
          }
        />
        <span class="muted" aria-hidden>
          Eager
        </span>
      </label>
      <StreamChoice />
    </div>
  );
}

/** Chooses what the model looks at, if it has a choice. */
export function StreamChoice() {
  const { state, run } = useSession();
  const offered = state.model?.streams ?? [];
  if (offered.length < 2) return null;
  return (
    <Segmented
      label="What the model looks at"
      value={state.project.streams}
      options={[...offered.slice(1), ...offered.slice(0, 1)].map((value) => ({ value, label: streamTitles[value] }))}
      onChange={(streams) => run("setView", { streams })}
    />
  );
}

/** Says which settings are not the usual ones, where there is no room for their controls or they are easily missed. */
export function UnusualSettings({ without, note }: { without?: "streams"; note?: string }) {
  const { state, run } = useSession();
  const { streams, sensitivity } = state.project;
  const [usual = streams] = state.model?.streams ?? [];
  const oneStream = streams !== usual && without !== "streams";
  const changes = [
    oneStream && `looking at ${streams} only`,
    sensitivity !== usualSensitivity && `${sensitivity < usualSensitivity ? "stricter" : "more eager"} than usual`,
  ].filter(Boolean);
  if (!state.model || changes.length === 0) return null;
  const reset = () => run("setView", { streams: oneStream ? usual : undefined, sensitivity: usualSensitivity });
  return (
    <Notice>
      <span class="grow">
        The model is {changes.join(", and is ")}. {note}
      </span>
      <Button size="small" onClick={reset}>
        Reset
      </Button>
    </Notice>
  );
}
