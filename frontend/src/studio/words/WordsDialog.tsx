import { useEffect, useId, useState } from "preact/hooks";
import type { Activity } from "../../engine/types";
import { Button, Dialog, dismissErrors, Field } from "../../ui";
import { attempt, useSession } from "../context";

/** Changes the name and the description from which an activity is recognised. It stays open if they are refused. */
export function WordsDialog({ activity, onClose }: { activity: Activity; onClose: () => void }) {
  const { engine, prepareWords } = useSession();
  const [name, setName] = useState(activity.name);
  const [description, setDescription] = useState(activity.description ?? "");
  const form = useId();
  useEffect(prepareWords, []);
  // A refusal of the words means nothing once the dialog has gone.
  useEffect(() => dismissErrors, []);
  const submit = (event: Event) => {
    event.preventDefault();
    void attempt(engine.send("renameActivity", { id: activity.id, name, description }).then(onClose));
  };
  return (
    <Dialog
      title="Name and describe"
      onClose={onClose}
      actions={
        <Button kind="primary" type="submit" form={form}>
          Save
        </Button>
      }
    >
      <form id={form} class="stack" onSubmit={submit}>
        <Field label="Name">
          <input required dir="auto" value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} />
        </Field>
        <Field label="What the camera sees (optional)">
          <textarea
            rows={3}
            dir="auto"
            placeholder="For example: pouring water from a kettle into a mug"
            value={description}
            onInput={({ currentTarget }) => setDescription(currentTarget.value)}
          />
        </Field>
        <p class="small muted">
          Name the things and the place, in any language. Put each way of doing it on a line of its own.
        </p>
      </form>
    </Dialog>
  );
}
