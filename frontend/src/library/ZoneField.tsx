import { useId } from "preact/hooks";
import { Field } from "../ui";

/** A field named "zone" that suggests the names of time zones. */
export function ZoneField({ zone, hint, onInput }: { zone: string; hint?: string; onInput?: (zone: string) => void }) {
  const list = useId();
  return (
    <Field label="Time zone of the camera's clock" hint={hint}>
      <input
        name="zone"
        list={list}
        defaultValue={zone}
        autocomplete="off"
        required
        onInput={({ currentTarget }) => onInput?.(currentTarget.value)}
      />
      <ZoneList id={list} />
    </Field>
  );
}

/** The names of time zones, for a field to suggest. */
export function ZoneList({ id }: { id: string }) {
  return (
    <datalist id={id}>
      {Intl.supportedValuesOf("timeZone").map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
