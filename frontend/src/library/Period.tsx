import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Field, toastError } from "../ui";
import { call } from "./api";
import { amend, numberIn, textIn, within } from "./route";
import type { Period } from "./types";

/** The names of the accounts that have days to show, one's own first and under 0. It is undefined until loaded. */
export const owners = signal<Map<number, string>>();

async function loadOwners(): Promise<void> {
  const days = await call("calendar");
  const named = days.map((day) =>
    day.access === "own" || within.value ? ([0, "Mine"] as const) : ([day.owner, day.ownerName] as const),
  );
  owners.value = new Map(named.sort(([a], [b]) => a - b));
}

within.subscribe(() => (owners.value = undefined));

/** Returns the period in the route. If its owner has no days to show, the first who has any stands in. */
export function periodInRoute(): Period {
  const [asked, known] = [numberIn("owner"), owners.value];
  const [first = 0] = known?.keys() ?? [asked];
  return { owner: known?.has(asked) ? asked : first, from: textIn("from"), to: textIn("to") };
}

/** The fields that choose the period in the route: whose days, if any are shared, and from when to when. */
export function PeriodFields() {
  useEffect(() => void loadOwners().catch(toastError), []);
  const options = [...(owners.value ?? [])];
  return (
    <>
      {options.some(([id]) => id !== 0) && (
        <Field label="Whose days">
          <select
            value={periodInRoute().owner}
            onChange={({ currentTarget }) => amend({ owner: +currentTarget.value })}
          >
            {options.map(([id, name]) => (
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
            max="9999-12-31"
            defaultValue={textIn(key)}
            onChange={({ currentTarget }) => amend({ [key]: currentTarget.value })}
          />
        </Field>
      ))}
    </>
  );
}
