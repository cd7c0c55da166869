import { Field } from "../ui";
import { useSession } from "./context";

/** A choice among the project's activities, by id. */
export function ActivitySelect(props: { label: string; value: string; onChange: (id: string) => void }) {
  const { activities } = useSession().state.project;
  return (
    <Field label={props.label}>
      <select value={props.value} onChange={({ currentTarget }) => props.onChange(currentTarget.value)}>
        {activities.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}
