import { Field } from "../../ui";
import { activities } from "../activities/book";
import { levels } from "../activities/names";
import { amend, numberIn } from "../route";

/** Chooses the route's level of the code book, if that has several. */
export function LevelField() {
  const deepest = activities.value.reduce((most, name) => Math.max(most, name.split(levels).length), 1);
  if (deepest === 1) return null;
  return (
    <Field label="Level of the code book">
      <select value={numberIn("level")} onChange={({ currentTarget }) => amend({ level: +currentTarget.value })}>
        {Array.from({ length: deepest }, (_, level) => (
          <option key={level} value={level}>
            {["Activities in full", "The top level"][level] ?? `The top ${level} levels`}
          </option>
        ))}
      </select>
    </Field>
  );
}
