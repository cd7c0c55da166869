import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

/** A checkbox that is bound to a signal. */
export function Check({ signal, children }: { signal: Signal<boolean>; children: ComponentChildren }) {
  return (
    <label class="check small">
      <input
        type="checkbox"
        checked={signal.value}
        onChange={({ currentTarget }) => (signal.value = currentTarget.checked)}
      />
      {children}
    </label>
  );
}
