import type { Review } from "../../engine/types";
import { clock, type Span, useLoad } from "../../ui";
import { useSession } from "../context";

/** Returns how to name a place on a review's timeline, and a span of it. Photos that tell no time go by number. */
export function usePlaces({ kind, duration }: Review): { position(at: number): string; range(span: Span): string } {
  const { engine } = useSession();
  const { value: times = [] } = useLoad(() => engine.send("photoTimes"));
  if (kind === "video") return { position: clock, range: videoRange };

  // The day is named only where it differs from the one that is understood.
  const oneDay = times[0]?.day === times.at(-1)?.day ? times[0]?.day : "";
  const when = (index: number, understood = oneDay) => {
    const time = times[index];
    return time && (time.day === understood ? time.clock : `${time.day} ${time.clock}`);
  };
  return {
    position(at) {
      const index = Math.min(Math.floor(at), duration - 1);
      return when(index) ?? `photo ${index + 1}`;
    },
    range({ start, end }) {
      const [first, last] = [Math.floor(start), Math.ceil(end) - 1];
      return times[last] ? `${when(first)}–${when(last, times[first]?.day)}` : `${first + 1}–${last + 1}`;
    },
  };
}

/** A span within one second gets tenths, so that its two ends differ. */
function videoRange({ start, end }: Span): string {
  const tenths = (time: number) => (clock(start) === clock(end) ? `.${Math.floor(time * 10) % 10}` : "");
  return `${clock(start)}${tenths(start)}–${clock(end)}${tenths(end)}`;
}
