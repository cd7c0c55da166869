import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "./Button";
import { messageOf } from "./format";
import { Notice } from "./Notice";
import { Progress } from "./Progress";

interface Load<T> {
  value?: T;
  error?: string;
  reload: () => Promise<void>;
}

/** Loads a value, and again when its inputs change. The last value stays until the next has come. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[] = []): Load<T> {
  const state = useSignal<{ value?: T; error?: string }>({});
  const latest = useRef<Promise<T>>(null);
  const reload = useMemo(
    () => async () => {
      const asked = load();
      latest.current = asked;
      const next = await asked.then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      );
      if (latest.current === asked) state.value = next;
    },
    [JSON.stringify(inputs)],
  );
  useEffect(() => void reload(), [reload]);
  return { ...state.value, reload };
}

/** Shows a value once it has loaded, and until then the wait or the error. */
export function Loaded<T>({ load, children }: { load: Load<T>; children: (value: T) => ComponentChildren }) {
  if (load.value !== undefined) return children(load.value);
  if (!load.error) {
    return <Loading label="Loading" />;
  }
  return (
    <Notice kind="error">
      {load.error}
      <Button size="small" onClick={load.reload}>
        Try again
      </Button>
    </Notice>
  );
}

/** Stands in for a view that is on its way. */
export function Loading({ label }: { label: string }) {
  return (
    <div class="loading">
      <Progress label={label} />
    </div>
  );
}
