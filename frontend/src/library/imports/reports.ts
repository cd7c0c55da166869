import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { call } from "../api";
import { within } from "../route";
import type { ImportReport } from "../types";

export const reports = signal<ImportReport[]>([]);

within.subscribe(() => (reports.value = []));

/** Whether an import is under way or waits for an answer. */
export const importsInHand = computed(() => reports.value.some(({ stage }) => stage !== "done"));

/** Changes whenever an import reaches another stage or another day. */
export const importsVersion = computed(() => reports.value.map(({ stage, dates }) => [stage, dates.length]).join());

export async function loadReports(): Promise<void> {
  const place = within.peek();
  const found = await call("imports");
  if (place === within.peek()) reports.value = found;
}

/** Keeps `reports` fresh: each second during an import, and otherwise now and then, as a command may begin one. */
export function useImports(): void {
  const busy = importsInHand.value;
  useEffect(() => {
    const poll = () => document.hidden || loadReports().catch(() => {}); // the next poll tries again
    poll();
    const timer = setInterval(poll, busy ? 1000 : 10_000);
    return () => clearInterval(timer);
  }, [busy]);
}
