import { signal } from "@preact/signals";
import type { Day } from "./types";

type Values = Record<string, string | number | undefined>;

const read = () => new URLSearchParams(location.hash.slice(1));

/** The place in the Library, which is kept in the address's fragment. */
export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
});

/** Returns the address of a place. Empty values and zeros are left out. */
export function href(values: Values): string {
  const given = Object.entries(values).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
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
