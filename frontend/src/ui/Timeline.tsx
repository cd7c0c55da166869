import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { clock } from "./format";
import { TimeScale } from "./timeScale";

/** A stretch of time in seconds, whose end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Stretch extends Span {
  label: string;
  colour: string;
  /** A proposal is striped, so that it never looks like a person's label; a gap is only outlined. */
  look?: "solid" | "proposed" | "gap";
}

interface Props extends Span {
  label: string;
  stretches: readonly Stretch[];
  /** Times without footage, in order, that are drawn as narrow breaks in the axis. */
  breaks?: readonly Span[];
  cursor?: number;
  selection?: Span;
  /** Formats a time for the axis and for screen readers; null leaves the axis out. */
  format?: ((time: number) => string) | null;
  /** Ticks fall on round numbers of seconds after this time, such as a day's midnight. */
  origin?: number;
  /** Called on a click or an arrow key. */
  onSeek?: (time: number) => void;
  /** Called during a drag, and on an arrow key with Shift. */
  onSelect?: (span: Span) => void;
  /** Draws something under the axis, given where each time lies along it, from 0 to 1. */
  beneath?: (shareOf: (time: number) => number) => ComponentChildren;
}

const dragPixels = 5;

/** Coloured stretches along a time axis, with a cursor and a selection that pointer and keyboard can move. */
export function Timeline(props: Props) {
  const { label, start, end, stretches, cursor, selection, format = clock, origin = 0, onSeek, onSelect } = props;
  const scale = new TimeScale(props, props.breaks ?? []);
  const clamp = (time: number) => Math.min(end, Math.max(start, time));
  const at = (time: number) => `${scale.shareOf(time) * 100}%`;
  const place = (span: Span) => ({ left: at(span.start), right: `calc(100% - ${at(span.end)})` });
  const between = (a: number, b: number) => ({ start: Math.min(a, b), end: Math.max(a, b) });
  const spoken = format ?? clock;

  const press = useRef<{ x: number; time: number; dragged: boolean }>(null);
  const timeOf = (event: TargetedPointerEvent<HTMLElement>) => {
    const box = event.currentTarget.getBoundingClientRect();
    return clamp(scale.timeAt((event.clientX - box.left) / box.width));
  };
  const now = cursor ?? start;
  const controls = onSeek && {
    role: "slider" as const,
    tabIndex: 0,
    "aria-valuemin": start,
    "aria-valuemax": end,
    "aria-valuenow": now,
    "aria-valuetext": `${spoken(now)} ${stretches.find((s) => s.start <= now && now < s.end)?.label ?? ""}`,
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      event.currentTarget.setPointerCapture(event.pointerId);
      press.current = { x: event.clientX, time: timeOf(event), dragged: false };
      onSeek(press.current.time);
    },
    onPointerMove(event: TargetedPointerEvent<HTMLElement>) {
      if (!press.current) return;
      press.current.dragged ||= Math.abs(event.clientX - press.current.x) > dragPixels;
      if (!onSelect) onSeek(timeOf(event));
      else if (press.current.dragged) onSelect(between(press.current.time, timeOf(event)));
    },
    onLostPointerCapture() {
      press.current = null;
    },
    onKeyDown(event: KeyboardEvent) {
      const step = scale.step / 5;
      // A step back into a break would end at the footage that it began from.
      const back = props.breaks?.findLast((gap) => gap.start <= now - step && now - step < gap.end)?.start ?? now;
      const target = { ArrowLeft: back - step, ArrowRight: now + step, Home: start, End: end }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      onSeek(clamp(target));
      if (!event.shiftKey) return;
      // The end of the selection that is further from the cursor stays where it is.
      const { start: from, end: to } = selection ?? between(now, now);
      onSelect?.(between(now - from > to - now ? from : to, clamp(target)));
    },
  };

  return (
    <div class="timeline">
      <div class="timeline-track" role="img" aria-label={label} {...controls}>
        {stretches
          .filter((stretch) => stretch.end > start && stretch.start < end)
          .map((stretch) => (
            <span
              key={stretch.start}
              class="timeline-stretch"
              data-look={stretch.look}
              title={`${stretch.label}, ${spoken(stretch.start)} to ${spoken(stretch.end)}`}
              style={{ ...place(stretch), "--colour": stretch.colour }}
            >
              <span>{stretch.label}</span>
            </span>
          ))}
        {props.breaks?.map((gap) => (
          <span
            key={gap.start}
            class="timeline-break"
            title={`No footage from ${spoken(gap.start)} to ${spoken(gap.end)}`}
            style={place(gap)}
          />
        ))}
        {selection && <span class="timeline-selection" style={place(selection)} />}
        {cursor !== undefined && <span class="timeline-cursor" style={{ left: at(cursor) }} />}
      </div>
      {format && (
        <div class="timeline-axis figures" data-broken={props.breaks?.length ? true : undefined} aria-hidden>
          {scale.ticks(origin).map((time, index) => (
            <span key={index} style={{ left: at(time), "--at": at(time) }}>
              {format(time)}
            </span>
          ))}
        </div>
      )}
      {props.beneath?.(scale.shareOf)}
    </div>
  );
}
