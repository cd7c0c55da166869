import type { ComponentChildren } from "preact";

/** A form control under its label, with an optional hint. */
export function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span class="field-label">{label}</span>
      {children}
      {hint && <span class="small muted">{hint}</span>}
    </label>
  );
}
