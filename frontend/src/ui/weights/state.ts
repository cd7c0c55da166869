import { signal } from "@preact/signals";
import type { Weights } from "../types";

/** SigLIP 2 has a network for pictures and one for text. Each is a download of its own. */
export type Tower = "picture" | "text";

const routes: Record<Tower, string> = { picture: "api/weights/siglip2", text: "api/weights/siglip2-text" };
const busyMilliseconds = 400;
const idleMilliseconds = 3000;

let watched = false;
let timer: ReturnType<typeof setTimeout> | undefined;
let latest = 0;

/**
 * The server's downloads, which another tab or a command may change. They are followed for as long as something
 * reads them. They stay unknown to a visitor whom the server does not tell, such as a pupil.
 */
export const weights = signal<Weights | undefined>(undefined, {
  watched() {
    watched = true;
    void refresh();
  },
  unwatched() {
    watched = false;
    clearTimeout(timer);
  },
});

/** Reports whether the server has a tower. A component that calls it is drawn again when that changes. */
export const hasWeights = (tower: Tower): boolean => weights.value?.[tower].state === "ready";

/** Asks the server how things stand. If it does not answer, the last state stays. */
export const refresh = (): Promise<void> => ask("api/weights", "GET").catch(() => {});

export const startDownload = (tower: Tower): Promise<void> => ask(routes[tower], "POST");
export const stopDownload = (tower: Tower): Promise<void> => ask(routes[tower], "DELETE");

async function ask(route: string, method: string): Promise<void> {
  clearTimeout(timer);
  const turn = ++latest;
  const response = await fetch(route, { method }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  const known = response?.ok && answer;
  if (known && (turn === latest || !weights.peek()) && JSON.stringify(answer) !== JSON.stringify(weights.peek())) {
    weights.value = answer;
  }
  if (watched && turn === latest && response?.status !== 401) {
    const busy = [weights.peek()?.picture.state, weights.peek()?.text.state].includes("downloading");
    timer = setTimeout(refresh, busy ? busyMilliseconds : idleMilliseconds);
  }
  if (!known) throw new Error(answer?.error ?? "egolens is not answering; check that it is running, then try again");
}
