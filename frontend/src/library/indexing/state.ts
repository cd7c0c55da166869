import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { hasWeights } from "../../ui";
import { call } from "../api";
import { changes } from "../edits";
import { importsInHand, importsVersion } from "../imports/reports";
import type { Indexing } from "../types";

/** How far the account's index has come. It is undefined until the server has said. */
export const indexing = signal<Indexing>();

/** Whether the server is indexing pictures, or reading the words of activities. */
export function indexingGoesOn(): boolean {
  const { done = 0, total = 0, unread } = indexing.value ?? {};
  return (done < total && hasWeights("picture")) || (Boolean(unread) && hasWeights("text"));
}

/** How long, in milliseconds, proposals may go on changing after indexing has ended. */
const settling = 60_000;
let lastAtWork = Number.NEGATIVE_INFINITY;

/** Loads `indexing`. If it has brought new proposals, whatever shows labels loads them again. */
export async function loadIndexing(): Promise<void> {
  if (indexingGoesOn()) lastAtWork = performance.now();
  const [now, before] = [await call("indexing"), indexing.peek()];
  indexing.value = now;
  if (before && now.done > before.done) lastAtWork = performance.now();
  if (before && now.proposals !== before.proposals && performance.now() - lastAtWork < settling) changes.value++;
}

/** Keeps `indexing` fresh: each second while it goes on, and otherwise now and then. */
export function useIndexing(): void {
  const busy = indexingGoesOn() || (importsInHand.value && hasWeights("picture"));
  useEffect(() => {
    const poll = () => document.hidden || loadIndexing().catch(() => {}); // the next poll tries again
    poll();
    const timer = setInterval(poll, busy ? 1000 : 5000);
    return () => clearInterval(timer);
  }, [busy, importsVersion.value]);
  useEffect(
    () => () => {
      indexing.value = undefined;
    },
    [],
  );
}
