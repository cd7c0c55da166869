import { Radio } from "lucide-preact";
import type { ClassModel, Member } from "../../engine/types";
import { AnswerSettings } from "../../studio/AnswerSettings";
import { useSession } from "../../studio/context";
import { Reading } from "../../studio/live/Reading";
import { show } from "../../studio/view";
import { Bars, Button, Empty, Progress, Segmented } from "../../ui";
import { Source } from "./Source";

const models = [
  { value: "own", label: "My model" },
  { value: "class", label: "The class’s model" },
];

/** The live answer of the pupil's own model, or of the class's. */
export function TestView({ member }: { member: Member }) {
  const { state, run } = useSession();
  const { model, training } = state;
  const own = model?.origin !== "imported";
  if (!model && !training && !member.model) {
    return (
      <Empty
        icon={Radio}
        title="Nothing to test yet"
        text={state.backlog ? state.lacking : "Record two activities, and you have a model of your own."}
      >
        <Button kind="primary" onClick={() => show("live")}>
          Teach
        </Button>
      </Empty>
    );
  }
  return (
    <div class="desk-columns">
      <Source />
      <div class="desk-list">
        <section class="card stack" aria-label="Answer">
          {member.model && (
            <Segmented
              label="Model"
              value={own ? "own" : "class"}
              options={models}
              onChange={(value) => run("chooseModel", { class: value === "class" })}
            />
          )}
          {model ? <Reading /> : training ? <Progress label="Learning" /> : <p class="muted">{state.lacking}</p>}
          {model && own && state.project.takes.length > 0 && (
            <p class="small muted">It has seen only you. Does it work on your neighbour?</p>
          )}
          <AnswerSettings />
        </section>
        {member.model && <Scores {...member.model} />}
      </div>
    </div>
  );
}

function Scores({ score, classScore }: ClassModel) {
  if (classScore === null) return null;
  return (
    <section class="card stack tight">
      <h2>Does it know a stranger?</h2>
      <p class="small muted">How often the class’s model is right about someone whose takes it was not shown.</p>
      <Bars
        label="Held-out scores"
        bars={[
          ...(score === null ? [] : [{ label: "You", colour: "var(--accent)", share: score, strong: true }]),
          { label: "Everyone", colour: "var(--activity-none)", share: classScore },
        ]}
      />
      {score === null && (
        <p class="small muted">
          To get a score of your own, hand in some takes. It comes with the next model that your teacher sends, and
          counts only the takes on this device.
        </p>
      )}
    </section>
  );
}
