import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button, messageOf, Notice } from "../ui";

interface Props {
  /** The label of the button that submits. */
  action: string;
  kind?: "primary" | "plain" | "danger";
  /** Puts the fields and the button on one line. */
  inline?: boolean;
  /** Leaves the fields as they are after a success. */
  keep?: boolean;
  /** A fault that is known before the form is submitted. */
  error?: string;
  /** Gets a reader of the fields by name. If it fails, the form shows why and keeps what was typed. */
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  children: ComponentChildren;
}

export function Form({ action, kind = "primary", inline, keep, error, onSubmit, children }: Props) {
  const state = useSignal<{ busy?: boolean; error?: string }>({});
  const submit = async (form: HTMLFormElement) => {
    if (state.value.busy) return;
    const fields = new FormData(form);
    state.value = { busy: true };
    try {
      await onSubmit((name) => String(fields.get(name) ?? ""));
      if (!keep) form.reset();
      state.value = {};
    } catch (error) {
      state.value = { error: messageOf(error) };
    }
  };
  const shownError = state.value.error ?? error;
  return (
    <form
      class="form"
      data-inline={inline || undefined}
      aria-busy={state.value.busy}
      onInput={() => (state.value = { busy: state.value.busy })}
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      {children}
      <Button type="submit" kind={kind}>
        {action}
      </Button>
      {shownError && <Notice kind="error">{shownError}</Notice>}
    </form>
  );
}
