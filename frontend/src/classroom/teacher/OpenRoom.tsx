import "./teacher.css";
import { DoorOpen, ShieldCheck } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useSession } from "../../studio/context";
import { JobProgress } from "../../studio/Job";
import { Button, Field } from "../../ui";
import { Steps } from "../device/Sheet";

const steps = [
  "Pupils scan a code and pick a nickname. They get this project’s activities.",
  "Each teaches a model on their own device, and hands the takes in.",
  "This browser learns from them all, scores each pupil as a stranger, and sends the model back.",
];

/** Says what a room is, and opens one. */
export function OpenRoom({ children }: { children: ComponentChildren }) {
  const { run } = useSession();
  const [opening, setOpening] = useState(false);
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    setOpening(true);
    await run("openRoom", { pupils: Number(new FormData(event.target as HTMLFormElement).get("pupils")) });
    setOpening(false);
  };
  return (
    <>
      <h2>Teach one model with a whole class</h2>
      <Steps steps={steps} />
      <form class="row open-room" onSubmit={submit}>
        <Field label="Devices">
          <input name="pupils" type="number" min={1} max={100} defaultValue={30} required />
        </Field>
        <Button kind="primary" type="submit" icon={DoorOpen} disabled={opening}>
          Open a room
        </Button>
        {children}
      </form>
      <JobProgress />
      <p class="aside">
        <ShieldCheck aria-hidden />
        The room is a project of its own, with a neural network that this computer can run for that many. Pupils hand in
        numbers, not pictures, and closing the room erases them.
      </p>
    </>
  );
}
