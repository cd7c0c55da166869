import type { Span } from "./Timeline";

const tickSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 86400];
const mostTicks = 8;
/** The share of the width that a time needs on an axis with breaks. */
const tickWidth = 0.06;
/** The share of the width that one break takes, and the most that all take together. */
const [breakWidth, allBreaks] = [0.012, 0.15];
/** The least share that the time between two breaks takes, while there is room. */
const leastRun = 0.02;

/** Places times along a width, as shares from 0 to 1. Time runs evenly, but for the breaks, which take almost no room. */
export class TimeScale {
  /** The seconds between two ticks. */
  readonly step: number;
  /** The times at which the pace changes, and where each lies. Runs and breaks alternate between them. */
  private readonly times: number[];
  private readonly shares = [0];

  /** The breaks lie within the span, in order and apart. */
  constructor({ start, end }: Span, breaks: readonly Span[]) {
    this.times = [start, ...breaks.flatMap(({ start, end }) => [start, end]), Math.max(end, start + 0.001)];
    const lengths = this.times.slice(1).map((time, index) => time - (this.times[index] ?? 0));
    const running = lengths.reduce((sum, length, index) => (index % 2 ? sum : sum + length), 0);
    const widths = lengths.map((length, index) =>
      index % 2
        ? Math.min(breakWidth, allBreaks / breaks.length)
        : Math.max(length / running, Math.min(leastRun, 1 / lengths.length)),
    );
    const total = widths.reduce((sum, width) => sum + width);
    for (const width of widths) this.shares.push((this.shares.at(-1) ?? 0) + width / total);
    this.step = tickSteps.find((seconds) => running / seconds <= mostTicks) ?? running;
  }

  shareOf = (time: number): number => interpolate(this.times, this.shares, time);

  timeAt = (share: number): number => interpolate(this.shares, this.times, share);

  /** Lists the times to write on the axis: round ones after an origin, and where each run begins, as far as there is room. */
  ticks(origin: number): number[] {
    const isBroken = this.times.length > 2;
    // Across breaks, the axis covers too long a time to be written with seconds.
    const step = isBroken ? Math.max(60, this.step) : this.step;
    const [starts, round]: [number[], number[]] = [[], []];
    for (let run = 0; run < this.times.length; run += 2) {
      const [start = 0, end = 0] = this.times.slice(run, run + 2);
      starts.push(start);
      for (let time = origin + Math.ceil((start - origin) / step) * step; time <= end; time += step) round.push(time);
    }
    if (!isBroken) return round;
    const ticks: number[] = [];
    for (const time of [...starts, ...round]) {
      const taken = [...ticks.map(this.shareOf), 1];
      if (taken.every((share) => Math.abs(share - this.shareOf(time)) >= tickWidth)) ticks.push(time);
    }
    return ticks.sort((a, b) => a - b);
  }
}

/** Maps a value from one rising series to another. Beyond the ends it gives the ends. */
function interpolate(from: number[], to: number[], value: number): number {
  let [next, end] = [0, from.length];
  while (next < end) {
    const middle = (next + end) >> 1;
    if ((from[middle] ?? 0) <= value) next = middle + 1;
    else end = middle;
  }
  if (next === 0 || next === from.length) return to.at(next === 0 ? 0 : -1) ?? 0;
  const [low = 0, high = 0, first = 0, last = 0] = [from[next - 1], from[next], to[next - 1], to[next]];
  return first + ((value - low) / (high - low)) * (last - first);
}
