import { useSignal } from "@preact/signals";
import { Tags } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button, count, Field, FileButton, Notice } from "../../ui";
import { send } from "../api";
import { remember, undo } from "../edits";
import type { LabelsImported } from "../types";
import "./label-file.css";

export function LabelFile({ isForStudy }: { isForStudy: boolean }) {
  const result = useSignal<LabelsImported>();
  const refusal = useSignal("");
  const options = useRef<HTMLFormElement>(null);
  const read = async (file: File) => {
    result.value = undefined;
    refusal.value = "";
    try {
      result.value = await send("import-labels", file, Object.fromEntries(new FormData(options.current ?? undefined)));
      remember({ ids: result.value.edits, what: `import the labels of ${file.name}` });
    } catch (error) {
      refusal.value = inPageWords(error instanceof Error ? error.message : String(error));
    }
  };
  const leftOut = result.value?.skipped ?? [];
  return (
    <section class="card stack">
      <h2>Labels from another tool</h2>
      <p class="small muted">
        A table or a workbook, or a file from ELAN, BORIS, Label Studio or the Oxford browser. Import its footage first.
        {isForStudy && " Its person column must hold the wearers' codes."}
      </p>
      <form ref={options} class="stack" onSubmit={(event) => event.preventDefault()}>
        <Field label="Day, for a file with no dates">
          <input name="date" type="date" />
        </Field>
        <details class="label-options small">
          <summary>More options</summary>
          <div class="stack">
            {!isForStudy && (
              <Field label="Person" hint="What the file calls the wearer, if not by their name here.">
                <input name="person" />
              </Field>
            )}
            <Field label="Column or tier" hint="The one that holds the labels, if there are several.">
              <input name="label" />
            </Field>
            <Field label="Frame rate" hint="For a file that counts frames.">
              <input name="fps" type="number" min="0" step="any" />
            </Field>
          </div>
        </details>
      </form>
      <div class="row">
        <FileButton icon={Tags} onFiles={([file]) => file && read(file)}>
          Choose a label file
        </FileButton>
      </div>
      {refusal.value && <Notice kind="error">{refusal.value}</Notice>}
      {result.value && (
        <>
          <Notice kind={leftOut.length ? "warning" : "info"}>
            Added {count(result.value.added, "label")}.
            <Button size="small" onClick={() => undo().then(() => (result.value = undefined))}>
              Undo
            </Button>
          </Notice>
          {result.value.notes.map((note) => (
            <p key={note} class="small muted">
              Note: {inPageWords(note)}.
            </p>
          ))}
          {leftOut.length > 0 && (
            <details class="reasons small" open={leftOut.length < 4}>
              <summary>Some rows were skipped</summary>
              <ul class="lines">
                {leftOut.map((reason) => (
                  <li key={reason}>{inPageWords(reason)}</li>
                ))}
              </ul>
            </details>
          )}
        </>
      )}
    </section>
  );
}

const fields: Record<string, string> = { date: "Day", person: "Person", label: "Column or tier", fps: "Frame rate" };

/** Has a message name this card's fields in place of the command's flags. */
function inPageWords(message: string): string {
  return message.replace(/--(date|person|label|fps)\b/g, (_, flag: string) => `the option “${fields[flag]}”`);
}
