import { computed, signal } from "@preact/signals";
import { CircleAlert, X } from "lucide-preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { Button, IconButton } from "./Button";
import { messageOf } from "./format";

interface Toast {
  text: string;
  error?: boolean;
  action?: { label: string; run: () => void };
}

const lifetime = 8000;
const mostShown = 3;
const toasts = signal<Toast[]>([]);

function dismiss(gone: Toast): void {
  toasts.value = toasts.peek().filter((shown) => shown !== gone);
}

/**
 * Says briefly that something happened. It replaces the last such toast, whose action may no longer apply. It returns
 * a function that takes the toast away early.
 */
export function toast(text: string, action?: Toast["action"]): () => void {
  const next = { text, action };
  toasts.value = [...toasts.peek().filter((shown) => shown.error), next];
  setTimeout(() => dismiss(next), lifetime);
  return () => dismiss(next);
}

/** Takes away a toast that offers an action, once that action no longer applies. */
export function dismissOffer(): void {
  toasts.value = toasts.peek().filter((shown) => !shown.action);
}

/** Shows an error until it is dismissed. */
export function toastError(error: unknown): void {
  const text = messageOf(error);
  toasts.value = [...toasts.peek().filter((shown) => shown.text !== text), { text, error: true }].slice(-mostShown);
}

/** Takes the errors away, once the user has moved on from what they were about. */
export function dismissErrors(): void {
  toasts.value = toasts.peek().filter((shown) => !shown.error);
}

// A modal dialog makes the rest of the page inert, so each has its own place for toasts and the newest place is used.
const places = signal<string[]>([]);
const newestPlace = computed(() => places.value.at(-1));

export function Toasts() {
  const place = useId();
  useLayoutEffect(() => {
    places.value = [...places.peek(), place];
    return () => {
      places.value = places.peek().filter((other) => other !== place);
    };
  }, [place]);
  return (
    <div class="toasts" aria-live="polite">
      {newestPlace.value === place && toasts.value.map((shown) => <ToastView key={shown} toast={shown} />)}
    </div>
  );
}

function ToastView({ toast }: { toast: Toast }) {
  const act = () => {
    dismiss(toast);
    toast.action?.run();
  };
  return (
    <div class="toast" role={toast.error ? "alert" : undefined}>
      {toast.error && <CircleAlert aria-hidden />}
      <p class="grow">{toast.text}</p>
      {toast.action && (
        <Button kind="soft" size="small" onClick={act}>
          {toast.action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" size="small" onClick={() => dismiss(toast)} />
    </div>
  );
}
