import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { DayEvent, DayView, Moment, Span } from "../types";

/** Returns how many moments, which are in order, come before a time. */
function countBefore(moments: Moment[], time: number): number {
  let [low, high] = [0, moments.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((moments[middle]?.time ?? 0) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns the moments within a span. An event that falls between two of its recording's gets the first of them. */
export function momentsIn(moments: Moment[], { start, end, recording }: Span & { recording?: number }): Moment[] {
  const [first, last] = [countBefore(moments, start), countBefore(moments, end)];
  const before = moments[first - 1];
  return first === last && before && before.recording === recording ? [before] : moments.slice(first, last);
}

export const holds = (span: Span, time: number): boolean => span.start <= time && time < span.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const hull = (a: Span, b: Span): Span => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) });

/**
 * How near, in milliseconds, the end of a range must come to an event's edge to be moved onto it. The cursor stops a
 * millisecond short of a video's end, and a playing video reports its time only to about a frame.
 */
const snapWithin = 50;

/** Where in a day the user is, and what the next edit will apply to. */
export class Cursor {
  private readonly wanted = signal(0);
  /** A finished range, and the span from which Shift stretches it. */
  private readonly chosen = signal<{ range: Span; anchor: Span }>();
  /** Where an open range began. Its other end goes with the cursor. */
  private readonly opened = signal<Span>();

  /** The events that have footage. */
  readonly events = computed(() => this.view.value?.events.filter(({ view }) => view !== "gap") ?? []);
  readonly moments = computed(() => this.view.value?.moments ?? []);
  readonly event = computed(
    () => this.events.value.find(({ end }) => end > this.wanted.value) ?? this.events.value.at(-1),
  );
  readonly time = computed(() => {
    const { start, end } = this.event.value ?? { start: 0, end: 1 };
    return Math.min(Math.max(this.wanted.value, start), end - 1);
  });
  readonly moment = computed(() => {
    const shown = this.event.value ? momentsIn(this.moments.value, this.event.value) : [];
    return shown.findLast(({ time }) => time <= this.time.value) ?? shown[0];
  });
  readonly recordings = computed(() => this.view.value?.recordings ?? []);
  readonly recording = computed(() => this.recordings.value.find(({ id }) => id === this.event.value?.recording));
  /** The time that the cursor stands for: a photo's, or an instant of video. */
  private readonly here = computed(() => {
    const [moment, time] = [this.moment.value, this.time.value];
    return moment && this.recording.value?.kind === "photos" ? this.spanOf(moment) : { start: time, end: time };
  });
  /** A range of the user's choosing. */
  readonly range = computed(() => {
    const range = this.opened.value ? hull(this.opened.value, this.here.value) : this.chosen.value?.range;
    if (!range || range.start >= range.end) return undefined;
    const snapped = { start: this.edgeNear(range.start) ?? range.start, end: this.edgeNear(range.end) ?? range.end };
    return snapped.start < snapped.end ? snapped : range;
  });
  /** What an edit applies to: the range, or else the event at the cursor. */
  readonly target = computed<Span | undefined>(() => this.range.value ?? this.event.value);

  constructor(private readonly view: ReadonlySignal<DayView | undefined>) {}

  /** Whether the cursor is at the start or the end of an event. */
  get isAtEdge(): boolean {
    return this.edgeNear(this.time.value) !== undefined;
  }

  /** Moves the cursor, and drops a finished range. */
  go(time: number): void {
    batch(() => {
      this.follow(time);
      this.chosen.value = undefined;
    });
  }

  /** Moves the cursor and keeps the range, as while a video plays. */
  follow(time: number): void {
    this.wanted.value = Math.round(time);
  }

  choose(span: Span | undefined, anchor = span): void {
    const range = span && { start: Math.round(span.start), end: Math.round(span.end) };
    batch(() => {
      this.opened.value = undefined;
      this.chosen.value = range && anchor && { range, anchor };
    });
  }

  /**
   * Keeps the target as it is, though a video plays on or new proposals cut the events anew. It returns a function that
   * lets go, and leaves any range that the user has chosen.
   */
  pin(): () => void {
    const isUsers = Boolean(this.range.value);
    this.choose(this.target.value, this.chosen.value?.anchor ?? this.target.value);
    const pinned = this.chosen.value;
    return () => {
      if (!isUsers && this.chosen.value === pinned) this.choose(undefined);
    };
  }

  openRange(): void {
    this.opened.value = this.here.value;
  }

  /** Ends the range at the cursor. If none is open, it runs from the target's start. */
  closeRange(): void {
    const start = this.target.value?.start ?? 0;
    this.choose(this.opened.value ? this.range.value : { start, end: this.here.value.end });
  }

  goToEvent(event: DayEvent | undefined, extend = false): void {
    if (event) this.reach(event, extend ? this.event.value : undefined);
  }

  goToMoment(moment: Moment | undefined, extend = false): void {
    const from = this.moment.value;
    if (moment) this.reach(this.spanOf(moment), extend && from ? this.spanOf(from) : undefined);
  }

  stepEvent(by: number, extend = false): void {
    const events = this.events.value;
    this.goToEvent(this.event.value && events[events.indexOf(this.event.value) + by], extend);
  }

  stepMoment(by: number, extend = false): void {
    const [moments, from] = [this.moments.value, this.moment.value];
    if (!from) return;
    // Going by time steps over photos that share one.
    const next =
      by > 0 ? countBefore(moments, Math.max(from.time, this.time.value) + 1) : countBefore(moments, from.time) - 1;
    this.goToMoment(moments[next], extend);
  }

  /** Moves to a span. Given the one that it leaves, it stretches the range over both. */
  private reach(to: Span, from?: Span): void {
    if (!from) {
      this.go(to.start);
      return;
    }
    const anchor = this.chosen.value?.anchor ?? this.opened.value ?? from;
    batch(() => {
      this.follow(to.start);
      this.choose(hull(anchor, to), anchor);
    });
  }

  /** Returns the edge of an event that is nearest to a time, if one is near enough to be meant. */
  private edgeNear(time: number): number | undefined {
    const around = { start: time - snapWithin, end: time + snapWithin };
    const edges = this.events.value.flatMap((event) => (overlaps(event, around) ? [event.start, event.end] : []));
    return edges.filter((edge) => holds(around, edge)).sort((a, b) => Math.abs(a - time) - Math.abs(b - time))[0];
  }

  /** Returns the time that a moment stands for: until the next, or the end of its event. */
  private spanOf({ time }: Moment): Span {
    const moments = this.moments.value;
    const next = moments[countBefore(moments, time + 1)]?.time ?? Number.POSITIVE_INFINITY;
    return { start: time, end: Math.min(next, this.events.value.find(({ end }) => end > time)?.end ?? time + 1) };
  }
}
