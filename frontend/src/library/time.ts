import { duration } from "../ui";
import type { Span } from "./types";

const formats = new Map<string, Intl.DateTimeFormat>();

// Making a format costs a hundred times as much as using one.
function format(time: number, locale: string, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify([locale, options]);
  const found = formats.get(key) ?? new Intl.DateTimeFormat(locale, options);
  formats.set(key, found);
  return found.format(time);
}

/** Formats the wall clock in a zone, such as "09:05" or "09:05:30". */
export function wallClock(time: number, zone: string, seconds = false): string {
  return format(time, "en-GB", { timeZone: zone, timeStyle: seconds ? "medium" : "short" });
}

/** Formats a span, with seconds if it is short enough for them to matter. */
export function wallSpan({ start, end }: Span, zone: string, seconds = end - start < 120_000): string {
  const from = wallClock(start, zone, seconds);
  const until = wallClock(end, zone, seconds);
  if (from === until && end - start < 1000) return from;
  const isMidnight = dateOf(end, zone) !== dateOf(end - 1, zone);
  return `${from}–${isMidnight ? until.replace(/^00/, "24") : until}`;
}

/** Formats a time as the value of a datetime-local input. */
export function localStamp(time: number, zone: string): string {
  const stamp = format(time, "sv-SE", { timeZone: zone, dateStyle: "short", timeStyle: "medium" });
  return stamp.replace(" ", "T").replace(/^\d+/, (year) => year.padStart(4, "0"));
}

/** Returns the date at a time in a zone, as year-month-day. */
export const dateOf = (time: number, zone: string): string => localStamp(time, zone).slice(0, 10);

const dateStyles = {
  long: { weekday: "long", day: "numeric", month: "long", year: "numeric" },
  medium: { day: "numeric", month: "short", year: "numeric" },
  short: { weekday: "short", day: "numeric", month: "short" },
  dated: { weekday: "short", day: "numeric", month: "short", year: "numeric" },
  weekday: { weekday: "short", day: "numeric" },
  month: { month: "long", year: "numeric" },
} as const;

/** Formats a date that is written as year-month-day. */
export function dateName(date: string, style: keyof typeof dateStyles = "long"): string {
  return format(Date.parse(date), "en-GB", { timeZone: "UTC", ...dateStyles[style] });
}

/** Returns the briefest style that tells these days apart: with the year, if they lie in several. */
export function briefStyle(days: { date: string }[]): "short" | "medium" {
  return new Set(days.map(({ date }) => date.slice(0, 4))).size > 1 ? "medium" : "short";
}

const dayLength = 86_400_000;

const datesFrom = (first: number, length: number) =>
  Array.from({ length }, (_, index) => new Date(first + index * dayLength).toISOString().slice(0, 10));

/** Lists the dates from Monday to Sunday around a date. */
export const weekOf = (date: string): string[] =>
  datesFrom(Date.parse(date) - ((new Date(date).getUTCDay() + 6) % 7) * dayLength, 7);

/** Lists the dates of a date's month. */
export function monthOf(date: string): string[] {
  const month = date.slice(0, 7);
  return datesFrom(Date.parse(month), 31).filter((each) => each.startsWith(month));
}

/** Writes a zone for people, such as "America/New York" or "UTC+01:00". */
export const zoneName = (zone: string): string => zone.replace(/^[+-]/, "UTC$&").replaceAll("_", " ");

export const lengthOf = ({ start, end }: Span): string => duration((end - start) / 1000);

export const minutes = (value: number): string => duration(value * 60);
