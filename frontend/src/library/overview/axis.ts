import type { Row, RowBand, Span } from "../types";

export const hour = 3_600_000;
/** The fewest hours on the axis. With fewer, an hour's picture would be a wide slit. */
const leastHours = 10;

/** The clock that all rows share: the whole hours that hold their footage. Readings are milliseconds from 00:00. */
export class Axis {
  readonly hours: number[];
  private readonly start: number;
  private readonly length: number;

  constructor(rows: Row[]) {
    const clocks = rows.flatMap(({ bands }) => bands.map(({ clock }) => clock));
    const first = Math.floor(clocks.reduce((least, { start }) => Math.min(least, start), 24 * hour) / hour);
    const last = Math.ceil(clocks.reduce((most, { end }) => Math.max(most, end), 0) / hour);
    const count = Math.max(leastHours, last - first);
    const from = Math.max(0, Math.min(24 - count, first - Math.floor((count - last + first) / 2)));
    this.hours = Array.from({ length: count }, (_, index) => from + index);
    [this.start, this.length] = [from * hour, count * hour];
  }

  /** Returns the CSS that puts something over a part of the axis. */
  place({ start, end }: Span): { left: string; width: string } {
    return { left: `${(100 * (start - this.start)) / this.length}%`, width: `${(100 * (end - start)) / this.length}%` };
  }

  /** Returns the reading at a share of the axis's width. */
  readingAt(share: number): number {
    return this.start + share * this.length;
  }
}

/** A place in a row. */
export interface Spot {
  band: RowBand;
  reading: number;
  time: number;
}

/** Returns the footage nearest to a reading. Where the clocks repeat it, `second` picks the later time. */
export function spotAt(bands: RowBand[], reading: number, second: boolean): Spot | undefined {
  const within = ({ clock }: RowBand) => Math.min(Math.max(Math.round(reading), clock.start), clock.end - 1);
  const distance = (band: RowBand) => Math.abs(within(band) - reading) + Number(Boolean(band.repeated) !== second);
  const [band] = bands.toSorted((a, b) => distance(a) - distance(b));
  return band && { band, reading: within(band), time: band.start + within(band) - band.clock.start };
}

/** Formats a reading, such as "09:05". */
export function readingName(reading: number): string {
  const two = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return `${two(reading / hour)}:${two((reading % hour) / 60_000)}`;
}
