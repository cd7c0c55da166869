import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { RefObject } from "preact";
import { ActivityName } from "../../ui";
import { activities, colourOf } from "./book";
import { fullName, leafOf, parentsOf } from "./names";

interface Props {
  input: RefObject<HTMLInputElement | null>;
  disabled: boolean;
  onPick: (activity: string) => void;
  /** Gives a remark to show after an activity. */
  remark?: (activity: string) => string | undefined;
}

const mostShown = 200;

/** The activities as buttons with their keys, under a field that finds one or names a new one. */
export function Picker({ input, disabled, onPick, remark }: Props) {
  const text = useSignal("");
  const chosen = useSignal(0);
  const typed = text.value.trim();
  const options = matches(typed).slice(0, mostShown);
  const isNew = typed !== "" && !options.some((name) => rank(name, typed) === 0);
  if (isNew) options.push(typed);

  const type = (value: string) => {
    text.value = value;
    chosen.value = 0;
  };
  const leave = () => {
    type("");
    input.current?.blur();
  };
  const pick = (activity?: string) => {
    leave();
    if (activity) onPick(activity);
  };
  const press = (event: KeyboardEvent) => {
    const move = (by: number) => (chosen.value = (chosen.value + by + options.length) % Math.max(1, options.length));
    const act = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      Escape: leave,
      Enter: () => pick(typed || chosen.value ? options[chosen.value] : undefined),
    }[event.key];
    if (!act || event.isComposing) return;
    event.preventDefault();
    act();
  };

  return (
    <div class="picker">
      <label class="picker-field">
        <input
          ref={input}
          aria-label="Activity"
          placeholder={activities.value.length ? "Find or add an activity" : "Name an activity"}
          autocomplete="off"
          autocapitalize="none"
          enterkeyhint="done"
          disabled={disabled}
          value={text.value}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onKeyDown={press}
        />
        <kbd aria-hidden>L</kbd>
      </label>
      <ul class="picker-options" aria-label="Label as">
        {options.map((name, index) => {
          const key = activities.value.indexOf(name) + 1;
          const parents = parentsOf(name);
          return (
            <li key={name}>
              <button
                type="button"
                data-chosen={(index === chosen.value && (typed !== "" || index > 0)) || undefined}
                disabled={disabled}
                onClick={({ currentTarget, detail }) => {
                  // After a click, Enter and Space should act on the day again and not on this button.
                  if (detail) currentTarget.blur();
                  pick(name);
                }}
              >
                {key ? (
                  <ActivityName name={leafOf(name)} colour={colourOf(name)} />
                ) : (
                  <span class="activity-name">
                    <Plus aria-hidden />
                    <span class="truncate">Add “{fullName(name)}”</span>
                  </span>
                )}
                <span class="picker-remark truncate">{key > 0 && parents}</span>
                <span class="picker-figure figures">{remark?.(name)}</span>
                {key > 0 && key < 10 && <kbd aria-hidden>{key}</kbd>}
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

/** Lists the activities that hold a text, the closest first. */
function matches(text: string): string[] {
  return activities.value.filter((name) => rank(name, text) < 3).sort((a, b) => rank(a, text) - rank(b, text));
}

function rank(activity: string, text: string): number {
  const [name, wanted] = [activity.toLowerCase(), text.toLowerCase()];
  if (name === wanted || leafOf(name) === wanted) return 0;
  if (leafOf(name).startsWith(wanted)) return 1;
  return name.includes(wanted) ? 2 : 3;
}
