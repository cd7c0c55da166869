import { useId, useState } from "preact/hooks";
import { ActivityName, Button, count, Dialog, Field } from "../../ui";
import { attempt, useSession } from "../context";
import { Thumbnail, thumbnailSide } from "./Flipbook";

/** Names the performer of several takes at once. Those that have none are chosen to begin with. */
export function PerformerDialog({ onClose }: { onClose: () => void }) {
  const { engine, state, colour, performer: current, tell } = useSession();
  const { activities, takes } = state.project;
  const [performer, setPerformer] = useState(current.peek());
  const [chosen, setChosen] = useState(() => takes.filter((take) => !take.performer).map(({ id }) => id));
  const ids = takes.map(({ id }) => id).filter((id) => chosen.includes(id));
  const form = useId();
  const submit = (event: Event) => {
    event.preventDefault();
    void attempt(engine.send("setPerformer", { ids, performer }).then(tell).then(onClose));
  };
  return (
    <Dialog
      title="Who performed these?"
      wide
      onClose={onClose}
      actions={
        <>
          <Button kind="quiet" onClick={() => setChosen(ids.length > 0 ? [] : takes.map(({ id }) => id))}>
            {ids.length > 0 ? "Choose none" : "Choose all"}
          </Button>
          <Button kind="primary" type="submit" form={form} disabled={ids.length === 0}>
            Name {count(ids.length, "take")}
          </Button>
        </>
      }
    >
      <form id={form} class="stack" onSubmit={submit}>
        <Field label="Performed by" hint="With two or more people named, the score tests on people it has not seen.">
          <input
            list="performers"
            required
            value={performer}
            onInput={({ currentTarget }) => setPerformer(currentTarget.value)}
          />
        </Field>
        {activities.map(({ id: activity, name }) => {
          const own = takes.filter((take) => take.activity === activity);
          return (
            own.length > 0 && (
              <fieldset key={activity} class="take-choices">
                <legend class="field-label">
                  <ActivityName name={name} colour={colour(name)} />
                </legend>
                {own.map((take, index) => (
                  <label key={take.id} title={take.file}>
                    <Thumbnail take={take} side={thumbnailSide} />
                    <input
                      type="checkbox"
                      aria-label={`Take ${index + 1} of ${name}`}
                      checked={ids.includes(take.id)}
                      onChange={({ currentTarget }) =>
                        setChosen(currentTarget.checked ? [...ids, take.id] : ids.filter((id) => id !== take.id))
                      }
                    />
                    <span class="small muted truncate">{take.performer || "No name"}</span>
                  </label>
                ))}
              </fieldset>
            )
          );
        })}
      </form>
    </Dialog>
  );
}
