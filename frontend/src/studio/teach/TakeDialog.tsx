import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Take } from "../../engine/types";
import { Button, Dialog, duration, Field, type Span } from "../../ui";
import { ActivitySelect } from "../ActivitySelect";
import { useSession } from "../context";
import { Flipbook } from "./Flipbook";

const origins: Record<Take["origin"], string> = {
  camera: "Recorded with a camera",
  practice: "A drawn figure",
  video: "From a video",
  photo: "From a photo",
  correction: "A corrected mistake",
  adaptation: "Recorded to adapt the model",
  room: "Handed in from the room",
};

const trimStep = 0.25;

/** Plays a take, and trims, moves, credits or deletes it. Each change is made at once, and can be undone. */
export function TakeDialog({ take, onClose }: { take: Take; onClose: () => void }) {
  const { run, nameOf } = useSession();
  const { id } = take;
  const [draft, setDraft] = useState<Span & { hold: number }>();
  const [performer, setPerformer] = useState(take.performer);
  const { start, end } = draft ?? take;

  const trimmed = (edge: keyof Span, time: number): Span =>
    edge === "start"
      ? { start: Math.min(time, end - trimStep), end }
      : { start, end: Math.min(Math.max(time, start + trimStep), take.duration) };
  const handle = (edge: keyof Span, label: string) => (
    <input
      type="range"
      aria-label={label}
      max={Math.ceil(take.duration / trimStep) * trimStep}
      step={trimStep}
      value={{ start, end }[edge]}
      onInput={({ currentTarget: { valueAsNumber } }) =>
        setDraft({ ...trimmed(edge, valueAsNumber), hold: valueAsNumber })
      }
      onChange={({ currentTarget: { valueAsNumber } }) =>
        run("trimTake", { id, ...trimmed(edge, valueAsNumber) }).then(() => setDraft(undefined))
      }
    />
  );
  const credit = () => performer !== take.performer && run("setPerformer", { ids: [id], performer });
  const close = () => {
    void credit();
    onClose();
  };

  return (
    <Dialog
      title={`A take of ${nameOf(take.activity)}`}
      wide
      onClose={close}
      actions={
        <>
          <Button kind="danger" icon={Trash2} onClick={() => run("deleteTakes", { ids: [id] }).then(onClose)}>
            Delete take
          </Button>
          <Button kind="primary" onClick={close}>
            Done
          </Button>
        </>
      }
    >
      <div class="take-editor">
        <Flipbook take={take} start={start} end={end} hold={draft?.hold} />
        <div class="stack loose">
          <p class="muted take-origin">{take.file || origins[take.origin]}</p>
          {take.origin !== "photo" && (
            <fieldset class="field">
              <legend class="field-label">Trim</legend>
              <div class="trim" style={{ "--from": start / take.duration, "--to": end / take.duration }}>
                {handle("start", "Start")}
                {handle("end", "End")}
              </div>
              <span class="small muted figures">
                Teaches from {duration(end - start)} of {duration(take.duration)}
              </span>
            </fieldset>
          )}
          <ActivitySelect
            label="Activity"
            value={take.activity}
            onChange={(activity) => run("moveTake", { id, activity }).then(close)}
          />
          <Field label="Performed by" hint="With two or more people named, the score tests on people it has not seen.">
            <input
              list="performers"
              value={performer}
              onInput={({ currentTarget }) => setPerformer(currentTarget.value)}
              onKeyDown={({ key }) => key === "Enter" && credit()}
            />
          </Field>
        </div>
      </div>
    </Dialog>
  );
}
