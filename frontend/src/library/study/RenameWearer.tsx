import { Dialog, Field } from "../../ui";
import { call } from "../api";
import { Form } from "../Form";
import type { StudyWearer } from "../types";
import { loadStudies } from "./place";

export function RenameWearer({ wearer, onClose }: { wearer: StudyWearer; onClose: () => void }) {
  const rename = async (field: (name: string) => string) => {
    await call("rename-wearer", field("code"), wearer.id);
    await loadStudies();
    onClose();
  };
  return (
    <Dialog title={`Change the code ${wearer.code}`} onClose={onClose}>
      <Form action="Change it" onSubmit={rename}>
        <Field label="New code" hint="Rename their folder too, or its next import makes another wearer.">
          <input name="code" defaultValue={wearer.code} autocomplete="off" required />
        </Field>
      </Form>
    </Dialog>
  );
}
