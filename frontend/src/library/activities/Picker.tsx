import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ActivityName, useLoad } from "../../ui";
import { call } from "../api";
import { within } from "../route";
import { colourOf, keyed, offered, shortName } from "./book";
import { choicesFor } from "./choices";
import { categoryOf, fullName, leafOf, noActivity, tidy } from "./names";

interface Props {
  input: RefObject<HTMLInputElement | null>;
  disabled: boolean;
  onPick: (activity: string) => void;
  /** Called when the user starts to type a name, and when that ends, which is after any onPick. */
  onTyping?: (typing: boolean) => void;
  /** Gives a remark to show after an activity. */
  remark?: (activity: string) => string | undefined;
}

const mostShown = 200;

/** The activities as buttons with their keys, under a field that finds one or names a new one. */
export function Picker({ input, disabled, onPick, onTyping, remark }: Props) {
  const text = useSignal("");
  /** The index of the option that Enter picks, or -1 for none. */
  const chosen = useSignal(-1);
  // A study's descriptions are its coders' instructions.
  const meanings = useLoad(async () => (within.value ? call("descriptions") : undefined)).value;
  const list = useRef<HTMLUListElement>(null);
  const listed = tidy(text.value) ? [...new Set([...offered.value, noActivity])] : offered.value;
  const options = choicesFor(tidy(text.value), listed)
    .filter((name) => !within.value || listed.includes(name))
    .slice(0, mostShown);
  const prompt = offered.value.length ? "Find or add an activity" : "Name an activity";
  useEffect(() => list.current?.querySelector("[data-chosen]")?.scrollIntoView({ block: "nearest" }), [chosen.value]);

  const type = (value: string) => {
    text.value = value;
    chosen.value = tidy(value) ? 0 : -1;
  };
  const leave = () => {
    type("");
    input.current?.blur();
  };
  const pick = (activity?: string) => {
    if (activity) onPick(activity);
    leave();
  };
  const press = (event: KeyboardEvent) => {
    const act = {
      ArrowDown: () => (chosen.value = chosen.value + 1 < options.length ? chosen.value + 1 : 0),
      ArrowUp: () => (chosen.value = (chosen.value > 0 ? chosen.value : options.length) - 1),
      Escape: leave,
      Enter: () => options.length > 0 && pick(options[chosen.value]),
    }[event.key];
    if (!act || event.isComposing) return;
    event.preventDefault();
    act();
  };

  return (
    <div
      class="picker"
      onFocusIn={({ target }) => target === input.current && onTyping?.(true)}
      // The field keeps its focus while the user looks at another window, and Tab passes it on to the options.
      onFocusOut={({ currentTarget, relatedTarget }) => {
        const next = relatedTarget ?? document.activeElement;
        if (!(next instanceof Node && currentTarget.contains(next))) onTyping?.(false);
      }}
    >
      <label class="picker-field">
        <input
          ref={input}
          aria-label="Activity"
          placeholder={within.value ? "Find an activity" : prompt}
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
      {within.value > 0 && options.length === 0 && (
        <p class="small muted" role="status">
          The study's code book {text.value ? "has no such activity." : "is empty."}
        </p>
      )}
      <ul ref={list} class="picker-options" aria-label="Label as">
        {options.map((name, index) => {
          const key = name === noActivity ? "X" : keyed().indexOf(name) + 1;
          const known = listed.includes(name);
          return (
            <li key={name}>
              <button
                type="button"
                data-chosen={index === chosen.value || undefined}
                disabled={disabled}
                title={meanings && Object.hasOwn(meanings, name) ? meanings[name]?.join("\n") : undefined}
                // A click takes no focus, so that the field keeps it, and Enter and Space still act on the day.
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => pick(name)}
              >
                {known ? (
                  <ActivityName name={shortName(name)} colour={colourOf(name)} />
                ) : (
                  <span class="activity-name">
                    <Plus aria-hidden />
                    <span class="truncate">Add “{fullName(name)}”</span>
                  </span>
                )}
                <span class="picker-remark truncate">
                  {known && shortName(name) === leafOf(name) && fullName(categoryOf(name))}
                </span>
                <span class="picker-figure figures">{remark?.(name)}</span>
                {key !== 0 && <kbd aria-hidden>{key}</kbd>}
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
