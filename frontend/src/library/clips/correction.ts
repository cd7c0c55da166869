import { count, duration } from "../../ui";

/** Says how wrong a clock was, such as "2 h behind", from its correction in milliseconds. */
export function describeCorrection(correction: number): string {
  const seconds = Math.abs(correction) / 1000;
  const days = Math.round(seconds / 86_400);
  return `${days > 2 ? count(days, "day") : duration(seconds)} ${correction > 0 ? "behind" : "ahead"}`;
}
