import { useLayoutEffect, useRef } from "preact/hooks";

/** What to do for each key, named as KeyboardEvent.key names it, with letters in lower case. */
export type Bindings = Record<string, ((event: KeyboardEvent) => unknown) | undefined>;

/** Binds keys for the whole page, except while the user types or a dialog or a menu is open. */
export function useKeys(bindings: Bindings): void {
  const current = useRef(bindings);
  current.current = bindings;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      // On French and Czech keyboards the digits need Shift, so they go by their place.
      const digit = /^Digit(\d)$/.exec(event.code)?.[1];
      const key = digit ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
      const act = current.current[key];
      if (!act || isTaken(event, key)) return;
      event.preventDefault();
      act(event);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

function isTaken(event: KeyboardEvent, key: string): boolean {
  if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return true;
  if (document.querySelector("dialog[open], :popover-open")) return true;
  const focused = (selector: string) => event.target instanceof Element && event.target.matches(selector);
  if (focused("input:not([type=checkbox]), select, textarea")) return true;
  return (key === "Enter" || key === " ") && focused("a, summary, input, video, button:not([tabindex='-1'])");
}
