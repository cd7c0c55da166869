import { useSignal } from "@preact/signals";
import { Tags } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button, count, Field, FileButton, Notice, toastError } from "../../ui";
import { send } from "../api";
import { remember, undo } from "../edits";
import type { LabelsImported } from "../types";
import { Reasons } from "./Reasons";

export function LabelFile() {
  const result = useSignal<LabelsImported>();
  const date = useRef<HTMLInputElement>(null);
  const read = async (file: File) => {
    result.value = undefined;
    result.value = await send("import-labels", file, { date: date.current?.value ?? "" });
    if (result.value.added > 0) remember({ id: result.value.edit, what: `import the labels of ${file.name}` });
  };
  return (
    <section class="card stack">
      <h2>Labels from another tool</h2>
      <p class="small muted">
        An Oxford browser table, an ELAN file, or a table that egolens exported. Import its footage first.
      </p>
      <Field label="Day, for a file with no dates">
        <input ref={date} type="date" />
      </Field>
      <div class="row">
        <FileButton icon={Tags} onFiles={([file]) => file && read(file).catch(toastError)}>
          Choose a label file
        </FileButton>
      </div>
      {result.value && (
        <>
          <Notice kind={result.value.skipped.length ? "warning" : "info"}>
            Added {count(result.value.added, "label")}.
            {result.value.added > 0 && (
              <Button size="small" onClick={() => undo().then(() => (result.value = undefined))}>
                Undo
              </Button>
            )}
          </Notice>
          <Reasons what="row" reasons={result.value.skipped} />
        </>
      )}
    </section>
  );
}
