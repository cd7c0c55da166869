import { Dialog, Field } from "../../ui";
import { call } from "../api";
import { changes } from "../edits";
import { Form } from "../Form";
import { fullName } from "./names";

interface Props {
  activity: string;
  lines: string[];
  onClose: () => void;
}

/** Edits the descriptions by which an activity is recognised before it has labels. */
export function Describe({ activity, lines, onClose }: Props) {
  const save = async (field: (name: string) => string) => {
    await call("describe", { activity, lines: field("lines").split("\n") });
    changes.value++;
    onClose();
  };
  return (
    <Dialog title={`Describe “${fullName(activity)}”`} onClose={onClose}>
      <Form action="Save" keep onSubmit={save}>
        <Field
          label="Descriptions, one on each line"
          hint="Say what the camera would see, in any language. Two or three different ones work best."
        >
          <textarea
            name="lines"
            rows={5}
            defaultValue={lines.join("\n")}
            placeholder="washing up at the kitchen sink"
          />
        </Field>
      </Form>
    </Dialog>
  );
}
