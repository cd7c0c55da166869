import { computed, signal } from "@preact/signals";
import type { Day } from "./types";

type Values = Record<string, string | number | undefined>;

const read = () => new URLSearchParams(location.hash.slice(1));

/** The place in the Library, which is kept in the address's fragment. */
export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
});

/** The wearer to whom this browser has been handed, or 0. Every route is then theirs. */
export const desk = signal(0);

/** The study or wearer that the route lies in, or 0 for one's own Library. */
export const within = computed(() => desk.value || numberIn("in"));

/** Returns the address of a place, in this study or wearer unless `in` says otherwise. Empty values and zeros are left out. */
export function href(values: Values): string {
  const given = Object.entries({ in: within.value, ...values }).flatMap(([key, value]) =>
    value ? [[key, String(value)]] : [],
  );
  return `#${new URLSearchParams(given)}`;
}

export function dayHref({ owner, date }: Day, at?: number): string {
  return href({ view: "day", date, owner, at });
}

/** Changes part of the place without adding to the browser's history. A list starts again at its first page. */
export function amend(values: Values): void {
  history.replaceState(null, "", href({ ...Object.fromEntries(route.peek()), offset: 0, ...values }));
  route.value = read();
}

export const textIn = (key: string): string => route.value.get(key) ?? "";

export const numberIn = (key: string): number => Number(route.value.get(key)) || 0;
