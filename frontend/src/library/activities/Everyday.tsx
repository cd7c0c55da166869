import { useSignal } from "@preact/signals";
import { ActivityName, count } from "../../ui";
import { call } from "../api";
import { inTurn } from "../edits";
import { PictureOffer } from "../indexing/Offers";
import { colourOf, everyday, loadActivities } from "./book";
import { categoryOf, fullName, leafOf } from "./names";

/** Turns the proposals of everyday activities on and off, and lists those activities. */
export function Everyday() {
  /** What the switch has been set to, until the server has answered. */
  const wanted = useSignal<boolean>();
  const set = async (on: boolean) => {
    wanted.value = on;
    await inTurn(() => call("set-everyday", on).then(() => loadActivities()));
    if (wanted.value === on) wanted.value = undefined;
  };
  const names = everyday.value;
  return (
    <section class="card stack">
      <h2>Everyday activities</h2>
      <label class="check">
        <input
          type="checkbox"
          checked={wanted.value ?? names.length > 0}
          onChange={({ currentTarget }) => set(currentTarget.checked)}
        />
        Propose everyday activities where none of my own fits
      </label>
      <PictureOffer />
      {names.length > 0 && (
        <details>
          <summary class="small muted">Show the {count(names.length, "activity", "activities")}</summary>
          <dl class="everyday small">
            {[...Map.groupBy(names, categoryOf)].map(([category, names]) => (
              <div key={category}>
                <dt class="eyebrow">{fullName(category)}</dt>
                {names.map((name) => (
                  <dd key={name}>
                    <ActivityName name={leafOf(name)} colour={colourOf(name)} />
                  </dd>
                ))}
              </div>
            ))}
          </dl>
        </details>
      )}
    </section>
  );
}
