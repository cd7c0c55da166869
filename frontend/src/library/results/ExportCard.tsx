import { useSignal } from "@preact/signals";
import { Field } from "../../ui";
import { obscured } from "../api";
import { Check } from "../Check";
import { Form } from "../Form";
import type { Export } from "../types";
import { saveExport } from "./export";

const formats = [
  {
    format: "csv",
    title: "Episodes",
    hint: "A row for each episode: its times, who or what labelled it, and how surely.",
  },
  { format: "minutes", title: "Minutes per day", hint: "A row for each day and activity, with wear time." },
  { format: "epochs", title: "Fixed epochs", hint: "Rows of one length, to join with an accelerometer's." },
  {
    format: "oxford",
    title: "Oxford wearable camera browser",
    hint: "Its annotation table. It holds people's labels only, so accept the proposals that you want in it.",
    labelledOnly: true,
  },
  { format: "elan", title: "ELAN", hint: "An annotation file." },
  {
    format: "dataset",
    title: "Dataset for egolens evaluate",
    hint: "A table of files and people's labels.",
    labelledOnly: true,
  },
];

export function ExportCard({ what }: { what: Partial<Export> }) {
  const format = useSignal("csv");
  const epoch = useSignal(30);
  const labelledOnly = useSignal(false);
  const pictures = useSignal(false);
  const blurred = useSignal(obscured.peek());
  const packed = pictures.value && format.value === "dataset";
  const chosen = formats.find((each) => each.format === format.value);
  const save = () =>
    saveExport({
      ...what,
      format: format.value,
      epoch: epoch.value,
      labelledOnly: labelledOnly.value,
      pictures: packed,
      obscured: packed && blurred.value,
    });
  return (
    <section class="card stack">
      <h2>Export</h2>
      <Form action="Download" keep onSubmit={save}>
        <Field label="Format" hint={chosen?.hint}>
          <select value={format.value} onChange={({ currentTarget }) => (format.value = currentTarget.value)}>
            {formats.map(({ format, title }) => (
              <option key={format} value={format}>
                {title}
              </option>
            ))}
          </select>
        </Field>
        {format.value === "epochs" && (
          <Field label="Seconds in each epoch">
            <input
              type="number"
              min={1}
              required
              defaultValue={epoch.value}
              onInput={({ currentTarget }) => (epoch.value = currentTarget.valueAsNumber)}
            />
          </Field>
        )}
        {!chosen?.labelledOnly && <Check signal={labelledOnly}>Leave proposals out</Check>}
        {format.value === "dataset" && <Check signal={pictures}>Include the pictures, in a ZIP file</Check>}
        {packed && <Check signal={blurred}>Blur them beyond recognising a face or reading a screen</Check>}
      </Form>
    </section>
  );
}
