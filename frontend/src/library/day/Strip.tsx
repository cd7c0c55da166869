import { Star, Tag } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addressOf } from "../api";
import { isFavourite } from "../favourites/favourite";
import { wallClock } from "../time";
import type { Moment, Span } from "../types";
import { holds } from "./cursor";
import type { DayEditor } from "./editor";

const watchers = new WeakMap<Element, (near: boolean) => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) watchers.get(target)?.(isIntersecting);
  },
  { rootMargin: "100% 0px" },
);

interface Props {
  editor: DayEditor;
  moments: Moment[];
  /** How many pictures fit. With more moments than that, each picture stands for a run of them. */
  width: number;
  /** The moment at the cursor, if it is one of these. */
  here?: Moment;
  range?: Span;
}

/** One row of pictures. It holds them only while it is near the screen, so a day of any length stays light. */
export function Strip({ editor, moments, width, here, range }: Props) {
  const row = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  useLayoutEffect(() => {
    const element = row.current;
    if (!element) return;
    watchers.set(element, setNear);
    observer.observe(element);
    return () => observer.unobserve(element);
  }, []);

  const places = near || here ? Math.min(width, moments.length) : 0;
  const edge = (place: number) => Math.floor((place * moments.length) / places);
  return (
    <div ref={row} class="strip">
      {Array.from({ length: places }, (_, place) => {
        const run = moments.slice(edge(place), edge(place + 1));
        const moment =
          here && run.includes(here) ? here : (run.find(isFavourite) ?? run.find(({ tags }) => tags?.length) ?? run[0]);
        return (
          moment && (
            <button
              key={place}
              type="button"
              tabIndex={-1}
              data-current={moment === here || undefined}
              data-chosen={(range && holds(range, moment.time)) || undefined}
              onClick={({ shiftKey }) => {
                if (moment === here && !shiftKey) editor.panel.value = "viewer";
                else editor.cursor.goToMoment(moment, shiftKey);
              }}
            >
              <img
                src={addressOf.thumbnail(moment.id)}
                alt={wallClock(moment.time, editor.zone, true)}
                draggable={false}
              />
              {isFavourite(moment) ? (
                <Star class="star" role="img" aria-label="Favourite" />
              ) : (
                Boolean(moment.tags?.length) && <Tag role="img" aria-label="Tagged" />
              )}
            </button>
          )
        );
      })}
    </div>
  );
}
