import { Timeline } from "../../ui";
import { colourOf } from "../activities/book";
import { nameOf } from "../activities/Label";
import { Track } from "../sensors/Track";
import { wallClock } from "../time";
import type { DayEvent, Span } from "../types";
import { hull, overlaps } from "./cursor";
import type { DayEditor } from "./editor";

const inSeconds = ({ start, end }: Span) => ({ start: start / 1000, end: end / 1000 });

const totalOf = (spans: Span[]) => spans.reduce((sum, { start, end }) => sum + end - start, 0);

function stretchOf(event: DayEvent) {
  const { view, activity, proposed } = event;
  const look = view === "gap" ? "gap" : proposed ? "proposed" : "solid";
  const colour = view === "clear" ? colourOf(activity) : "var(--screen)";
  return { ...inSeconds(event), label: nameOf(event), colour, look } as const;
}

/** About how many stretches a ribbon has pixels for. */
const mostStretches = 1500;

/** Returns the events of a span. Of too many to draw, the first in each run of short ones stands for the run. */
function drawable(events: DayEvent[], span: Span, shownLength: number): DayEvent[] {
  const within = events.filter((event) => overlaps(event, span));
  if (within.length <= mostStretches) return within;
  const least = shownLength / mostStretches;
  const drawn: DayEvent[] = [];
  for (const event of within) {
    const last = drawn.at(-1);
    if (last && event.end - last.start < least) last.end = event.end;
    else drawn.push({ ...event });
  }
  return drawn;
}

/** The least time, in milliseconds, between two events that can become a break in the axis. */
const leastBreak = 1000;

/** Lists the times between some events, if those would take up most of a ribbon and leave only slivers of footage. */
function breaksIn(events: DayEvent[], span: Span): Span[] {
  const gaps = events.flatMap(({ start: end }, index) => {
    const start = events[index - 1]?.end ?? end;
    return end - start >= leastBreak ? [{ start, end }] : [];
  });
  return totalOf(gaps) > totalOf([span]) / 2 && gaps.length <= mostStretches ? gaps : [];
}

/** The events along the wall clock: those of the whole day, or of one span. */
export function Ribbon({ editor, span, label = "The day" }: { editor: DayEditor; span?: Span; label?: string }) {
  const { cursor, data, zone } = editor;
  const view = data.view.value;
  if (!view) return null;
  const shown = span ?? view.events.reduce<Span>(hull, view.events[0] ?? view);
  const breaks = span ? [] : breaksIn(cursor.events.value, shown);
  const drawn = drawable(
    breaks.length > 0 ? cursor.events.value : view.events,
    shown,
    totalOf([shown]) - totalOf(breaks),
  );
  const seconds = breaks.length === 0 && shown.end - shown.start < 10 * 60_000;
  return (
    <div class="ribbon">
      <Timeline
        label={label}
        {...inSeconds(shown)}
        origin={view.start / 1000}
        stretches={drawn.map(stretchOf)}
        breaks={breaks.map(inSeconds)}
        cursor={cursor.time.value / 1000}
        selection={cursor.target.value && inSeconds(cursor.target.value)}
        format={(time) => wallClock(time * 1000, zone, seconds)}
        onSeek={(time) => cursor.go(Math.min(time * 1000, shown.end - 1))}
        onSelect={({ start, end }) => cursor.choose({ start: start * 1000, end: end * 1000 })}
        beneath={
          !span && editor.keeps
            ? (shareOf) => <Track span={shown} shareOf={(time) => shareOf(time / 1000)} canShift={editor.setsClocks} />
            : undefined
        }
      />
    </div>
  );
}
