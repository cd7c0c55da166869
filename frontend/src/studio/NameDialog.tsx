import { useEffect, useId, useState } from "preact/hooks";
import { Button, Dialog, dismissErrors, Field } from "../ui";
import { attempt } from "./context";

interface Props {
  title: string;
  action: string;
  initial?: string;
  /** The dialog stays open if this fails. */
  onName: (name: string) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for a name. */
export function NameDialog({ title, action, initial = "", onName, onClose }: Props) {
  const [name, setName] = useState(initial);
  const form = useId();
  // A refusal of the name means nothing once the dialog has gone.
  useEffect(() => dismissErrors, []);
  const submit = (event: Event) => {
    event.preventDefault();
    void attempt(onName(name).then(onClose));
  };
  return (
    <Dialog
      title={title}
      onClose={onClose}
      actions={
        <Button kind="primary" type="submit" form={form}>
          {action}
        </Button>
      }
    >
      <form id={form} onSubmit={submit}>
        <Field label="Name">
          <input
            required
            value={name}
            onFocus={({ currentTarget }) => currentTarget.select()}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </Field>
      </form>
    </Dialog>
  );
}
