import { useSignal } from "@preact/signals";
import { CornerDownRight } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { count, Dialog, Field, toast, useLoad } from "../../ui";
import { call } from "../api";
import { changes, remember, undo } from "../edits";
import { Form } from "../Form";
import { minutes } from "../time";
import type { NameChange } from "../types";
import { fullName, tidy } from "./names";

/** How long, in milliseconds, typing must pause before the preview is asked for. */
const pause = 250;
const mostListed = 50;

/** Renames an activity or a category, and shows first what would become of each name. */
export function Rename({ from, onClose }: { from: string; onClose: () => void }) {
  const typed = useSignal(from);
  const asked = useSignal(from);
  useEffect(() => {
    const timer = setTimeout(() => (asked.value = typed.value), pause);
    return () => clearTimeout(timer);
  }, [typed.value]);
  const to = asked.value;
  const preview = useLoad(
    async () => ({ to, names: to && to !== from ? await call("preview-rename", { from, to }) : [] }),
    [to],
  );
  const merges = (names: NameChange[]) => names.some(({ merges }) => merges);
  const names = preview.value?.names ?? [];

  const rename = async () => {
    const to = typed.value;
    // Enter may come before the preview. A merge then waits until it has been shown.
    const merging = merges(await call("preview-rename", { from, to }));
    if (merging && preview.value?.to !== to) return;
    const [old, next] = [fullName(from), fullName(to)];
    const id = await call("rename-activity", { from, to });
    remember({ ids: [id], what: merging ? `merge “${old}” into “${next}”` : `rename “${old}” to “${next}”` });
    changes.value++;
    onClose();
    toast(merging ? `Merged “${old}” into “${next}”.` : `Renamed “${old}” to “${next}”.`, { label: "Undo", run: undo });
  };

  return (
    <Dialog title={`Rename “${fullName(from)}”`} onClose={onClose}>
      <Form action={merges(names) ? "Merge" : "Rename"} keep error={preview.error} onSubmit={rename}>
        <Field label="Name" hint="Join levels with a semicolon. A name that is in use merges the two.">
          <input
            name="name"
            defaultValue={from}
            autocomplete="off"
            autocapitalize="none"
            required
            onInput={({ currentTarget }) => (typed.value = tidy(currentTarget.value))}
          />
        </Field>
        {names.length > 0 && (
          <ul class="lines name-changes" aria-label="What will change" aria-live="polite">
            {names.slice(0, mostListed).map((change) => (
              <li key={change.from}>
                <span class="grow">
                  <span class="small muted">{fullName(change.from)}</span>
                  <strong>
                    <CornerDownRight role="img" aria-label="becomes" />
                    {fullName(change.to)}
                  </strong>
                </span>
                {change.merges && <span class="badge">Merges</span>}
                <span class="small muted figures">{change.minutes ? minutes(change.minutes) : "no labels"}</span>
              </li>
            ))}
            {names.length > mostListed && <li class="muted">and {count(names.length - mostListed, "other")}</li>}
          </ul>
        )}
      </Form>
    </Dialog>
  );
}
