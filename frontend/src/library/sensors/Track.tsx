import { signal } from "@preact/signals";
import { toastError, useLoad } from "../../ui";
import { call } from "../api";
import type { Span, Trace } from "../types";
import "./sensors.css";

/** The channel that was last chosen, which stays from day to day. */
const chosen = signal("");

/** The width of the drawing, in its own units. Its height is 1. */
const width = 1000;

interface Props {
  span: Span;
  /** Returns where a time in milliseconds lies along the timeline, from 0 to 1. */
  shareOf: (time: number) => number;
  canShift: boolean;
}

/** One channel of the sensors that ran in a span, drawn beneath its timeline. */
export function Track({ span: { start, end }, shareOf, canShift }: Props) {
  const { value, reload } = useLoad(() => Promise.all([call("traces", { start, end }), call("sensors")]), [start, end]);
  const [traces = [], sensors = []] = value ?? [];
  const trace = traces.find(({ channel }) => channel === chosen.value) ?? traces[0];
  // A sensor whose clock is far out may miss the day's footage, and must still be within reach.
  const distance = (sensor: Span) => Math.max(0, sensor.start - end, start - sensor.end);
  const [sensor] = sensors
    .filter((sensor) => (trace ? sensor.channels.includes(trace.channel) : distance(sensor) < 12 * 3_600_000))
    .sort((a, b) => distance(a) - distance(b));
  if (!sensor) return null;
  const shift = (seconds: number) =>
    Number.isFinite(seconds) &&
    call("shift-sensor", { sensor: sensor.id, shift: Math.round(seconds * 1000) }).then(reload, toastError);
  return (
    <div class="sensor-track">
      <svg
        viewBox={`0 0 ${width} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`The readings of ${sensor.name}`}
      >
        {trace && <path d={outline(trace, (step) => width * shareOf(start + step * trace.step))} />}
      </svg>
      <div class="row tight small muted">
        {traces.length > 1 ? (
          <select
            aria-label="Sensor's channel"
            value={trace?.channel}
            onChange={({ currentTarget }) => (chosen.value = currentTarget.value)}
          >
            {traces.map(({ channel }) => (
              <option key={channel}>{channel}</option>
            ))}
          </select>
        ) : (
          <strong>{trace?.channel ?? "No readings during this footage"}</strong>
        )}
        <span class="grow truncate">
          {trace &&
            `${rangeOf(trace)
              .map((value) => Number(value.toPrecision(3)))
              .join(" to ")} · `}
          {sensor.name}
        </span>
        {canShift && (
          <label class="row tight">
            Seconds to add to its clock
            <input
              key={sensor.id}
              type="number"
              defaultValue={sensor.shift / 1000}
              onChange={({ currentTarget }) => shift(currentTarget.valueAsNumber)}
            />
          </label>
        )}
      </div>
    </div>
  );
}

/** Returns an SVG path with a bar for each step that has a reading. The lowest reading still shows, unlike a gap. */
function outline(trace: Trace, xOf: (step: number) => number): string {
  const [least, most] = rangeOf(trace);
  const top = (mean: number) => 0.96 * (1 - (mean - least) / (most - least || 1));
  return trace.means
    .map((mean, step) => (mean === null ? "" : `M${xOf(step)} 1V${top(mean)}H${xOf(step + 1)}V1Z`))
    .join("");
}

function rangeOf({ means }: Trace): [least: number, most: number] {
  const values = means.filter((mean) => mean !== null);
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
}
