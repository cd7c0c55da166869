import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { blurImposed, call } from "../api";
import { href, within } from "../route";
import type { Day, Study, StudyWearer } from "../types";

/** How often, in milliseconds, the page asks whether the user is still in the study that it shows. */
const checkEvery = 3000;

const known = signal<{ studies: Study[]; askedWithin: number }>();

/** The studies that the user is a member of. */
export const studies = computed(() => known.value?.studies ?? []);

/** The study that the route lies in, and the wearer if it names one. */
export const place = computed((): { study?: Study; wearer?: StudyWearer } => {
  for (const study of studies.value) {
    const wearer = study.wearers.find(({ id }) => id === within.value);
    if (wearer || study.id === within.value) return { study, wearer };
  }
  return {};
});

place.subscribe(({ study }) => (blurImposed.value = Boolean(study?.obscured)));

/** Whether the server has said that the user has no part in the study or wearer that the route names. */
export const isOutside = computed(() => known.value?.askedWithin === within.value && !place.value.study);

let asked = 0;

export async function loadStudies(): Promise<void> {
  const [turn, askedWithin] = [++asked, within.peek()];
  const now = { studies: await call("studies"), askedWithin };
  if (turn === asked && JSON.stringify(now) !== JSON.stringify(known.peek())) known.value = now;
}

/** Keeps `studies` fresh. It goes on in a hidden tab, so that a removed member's page is emptied there too. */
export function useStudies(): void {
  useEffect(() => {
    const poll = () => loadStudies().catch(() => {}); // the next poll tries again
    poll();
    const timer = setInterval(poll, within.value ? checkEvery : 10 * checkEvery);
    return () => clearInterval(timer);
  }, [within.value]);
}

export const codeOf = (wearer: number): string =>
  place.value.study?.wearers.find(({ id }) => id === wearer)?.code ?? "";

export const wearersDayHref = ({ owner, date }: Day, at?: number): string => href({ in: owner, view: "day", date, at });
