import { ShieldCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { useSession } from "../../studio/context";
import { show } from "../../studio/view";
import { Button, Field, messageOf, Notice } from "../../ui";
import { Sheet } from "../device/Sheet";
import { Withdrawing } from "./Withdrawing";

export function JoinForm({ code, onJoined }: { code: string; onJoined: () => void }) {
  const { engine, state } = useSession();
  const [problem, setProblem] = useState("");
  const [joining, setJoining] = useState(false);
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    setJoining(true);
    show("live");
    await engine
      .send("joinRoom", { code: `${form.get("code")}`, name: `${form.get("nickname")}` })
      .then(onJoined, (error) => setProblem(messageOf(error)));
    setJoining(false);
  };
  return (
    <Sheet title="Join your class" lead="Teach a computer to tell what you are doing. You need no account.">
      <Withdrawing takes={state.withdrawing} />
      {state.member && (
        <Notice kind="warning">
          <span>This device still has {state.member.name}’s takes from another room. Joining erases them.</span>
          <Button size="small" onClick={onJoined}>
            Go back to that room
          </Button>
        </Notice>
      )}
      <form class="stack" onSubmit={submit}>
        <Field label="Room code">
          <input
            class="join-code"
            name="code"
            defaultValue={code}
            placeholder="XXX-XXXX-XXX"
            required
            autocomplete="off"
            autocapitalize="characters"
            autocorrect="off"
            spellcheck={false}
          />
        </Field>
        <Field
          label="Nickname"
          hint="The class will see it. It need not be your name. If you are coming back, use the same one."
        >
          <input name="nickname" required autocomplete="off" enterkeyhint="go" />
        </Field>
        {problem && <Notice kind="error">{problem}</Notice>}
        <Button kind="primary" size="large" type="submit" disabled={joining}>
          {joining ? "Joining…" : "Join"}
        </Button>
      </form>
      <p class="aside">
        <ShieldCheck aria-hidden />
        <span>
          Your camera’s pictures go to the computer that runs this room, which turns them into numbers and keeps none.
          Your teacher gets those numbers only when you hand them in.
        </span>
      </p>
    </Sheet>
  );
}
