import { effect, signal } from "@preact/signals";

const home = "live";

/** The name of the view on show: a tab's, or "present". */
export const view = signal(home);

/** Lets reloads, links and the back button reach each view. */
export function keepViewInHash(): void {
  const hashed = () => location.hash.slice(1) || home;
  view.value = hashed();
  addEventListener("hashchange", () => {
    view.value = hashed();
  });
  effect(() => {
    if (view.value !== hashed()) location.hash = view.value;
  });
}

export function show(name: string): void {
  view.value = name;
}
