import { Field, useLoad } from "../ui";
import { call } from "./api";
import { amend, numberIn, textIn } from "./route";
import type { Period } from "./types";

export const periodInRoute = (): Period => ({ owner: numberIn("owner"), from: textIn("from"), to: textIn("to") });

/** The fields that choose the period in the route: whose days, if any are shared, and from when to when. */
export function PeriodFields() {
  const shared = useLoad(() => call("calendar")).value?.filter(({ access }) => access !== "own") ?? [];
  const owners = new Map(shared.map((day) => [day.owner, day.ownerName]));
  return (
    <>
      {owners.size > 0 && (
        <Field label="Whose days">
          <select value={numberIn("owner")} onChange={({ currentTarget }) => amend({ owner: +currentTarget.value })}>
            <option value={0}>Mine</option>
            {[...owners].map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </Field>
      )}
      {Object.entries({ from: "From", to: "To" }).map(([key, label]) => (
        <Field key={key} label={label}>
          <input
            type="date"
            defaultValue={textIn(key)}
            onChange={({ currentTarget }) => amend({ [key]: currentTarget.value })}
          />
        </Field>
      ))}
    </>
  );
}
