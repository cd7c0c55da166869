import { useSignal } from "@preact/signals";
import { Check, ChevronsDownUp, ChevronsUpDown } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button, count, IconButton } from "../../ui";
import { Label } from "../activities/Label";
import { lengthOf, wallSpan } from "../time";
import type { DayEvent, DayView, Recording } from "../types";
import { momentsIn, overlaps } from "./cursor";
import type { DayEditor } from "./editor";
import { Strip } from "./Strip";

/** The width, in pixels, that a picture should be near. */
const pictureWidth = 112;
/** The least columns that leave room for an event's heading. */
const leastColumns = 3;
/** A clip of fewer milliseconds than this takes the least columns, so that a day of them is a grid. */
const briefClip = 120_000;
/** The most events that are listed at once. Imported labels can cut a day into a hundred thousand. */
const pageSize = 500;

/** The day's events as strips of pictures, with short ones side by side. */
export function EventList({ editor, view }: { editor: DayEditor; view: DayView }) {
  const list = useRef<HTMLOListElement>(null);
  const columns = useSignal(leastColumns);
  useLayoutEffect(() => {
    const measure = () => {
      columns.value = Math.max(leastColumns, Math.floor((list.current?.clientWidth ?? 0) / pictureWidth));
    };
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, [columns]);

  const { event: current, moment, range } = editor.cursor;
  useEffect(() => {
    // While a video plays, the page stays where it is.
    if (document.querySelector("video")?.paused === false) return;
    const shown =
      list.current?.querySelector("[data-unfolded] [data-current]") ?? list.current?.querySelector("[aria-current]");
    shown?.scrollIntoView({ block: "nearest" });
  }, [current.value?.start, moment.value?.id]);

  const first = current.value ? pageSize * Math.floor(view.events.indexOf(current.value) / pageSize) : 0;
  const turn = (text: string, to?: DayEvent) =>
    to && (
      <li class="gap">
        <Button size="small" onClick={() => editor.cursor.goToEvent(to)}>
          {text}
        </Button>
      </li>
    );
  const hasFootage = ({ view }: DayEvent) => view !== "gap";
  const videos = new Map(view.recordings.filter(({ kind }) => kind === "video").map((video) => [video.id, video]));
  // A pause between two videos is no news, and a line for each would push a day's clips far apart.
  const isBetweenClips = (index: number) =>
    [index - 1, index + 1].every((other) => videos.has(view.events[other]?.recording ?? 0));

  return (
    <ol
      ref={list}
      class="events"
      aria-label="Events"
      aria-busy={editor.data.busy.value}
      style={{ "--columns": columns.value }}
    >
      {turn("Earlier events", view.events.slice(0, first).findLast(hasFootage))}
      {view.events.slice(first, first + pageSize).map((event, index) =>
        event.view === "gap" ? (
          !isBetweenClips(first + index) && (
            <li key={event.start} class="gap small muted">
              Not worn for {lengthOf(event)}
            </li>
          )
        ) : (
          <Event
            key={event.start}
            editor={editor}
            event={event}
            video={videos.get(event.recording ?? 0)}
            oneOfMany={videos.size > 1}
            columns={columns.value}
            current={event === current.value}
            range={range.value && overlaps(range.value, event) ? range.value : undefined}
          />
        ),
      )}
      {turn("Later events", view.events.slice(first + pageSize).find(hasFootage))}
    </ol>
  );
}

interface Props {
  editor: DayEditor;
  event: DayEvent;
  /** The recording that shows the event, if that is a video. */
  video?: Recording;
  /** Whether the day has other videos. */
  oneOfMany: boolean;
  columns: number;
  current: boolean;
  range?: { start: number; end: number };
}

function Event({ editor, event, video, oneOfMany, columns, current, range }: Props) {
  const { cursor, zone } = editor;
  const moments = momentsIn(cursor.moments.value, event);
  const unfolded = editor.isUnfolded(event);
  const isBrief = oneOfMany && video && video.end - video.start < briefClip;
  const wanted = (event.view === "clear" && !isBrief) || unfolded ? moments.length : 0;
  const width = Math.min(columns, Math.max(leastColumns, editor.canEdit ? wanted : columns));
  const rows = Math.min(Math.ceil(moments.length / width), unfolded ? Number.POSITIVE_INFINITY : 1);
  const when = wallSpan(event, zone, video && true);
  return (
    <li
      class="event"
      style={{ "--width": width }}
      aria-current={current || undefined}
      data-view={event.view}
      data-unfolded={unfolded || undefined}
    >
      <div class="event-heading">
        <button
          type="button"
          class="event-title"
          tabIndex={-1}
          onClick={({ shiftKey }) => cursor.goToEvent(event, shiftKey)}
        >
          <span class="figures">{when}</span>
          <Label event={event} />
          <span class="event-length muted">{lengthOf(event)}</span>
        </button>
        {event.proposed && editor.canEdit && (
          <Button
            size="small"
            kind="quiet"
            icon={Check}
            tabIndex={-1}
            aria-label={`Accept ${when}`}
            onClick={() => editor.accept(event)}
          >
            <span class="event-accept">Accept</span>
          </Button>
        )}
        {moments.length > width && (
          <IconButton
            icon={unfolded ? ChevronsDownUp : ChevronsUpDown}
            size="small"
            tabIndex={-1}
            label={unfolded ? "Show fewer" : `Show all ${count(moments.length, "picture")}`}
            onClick={() => editor.toggleFold(event)}
          />
        )}
      </div>
      {Array.from({ length: rows }, (_, row) => {
        const part = unfolded ? moments.slice(row * width, (row + 1) * width) : moments;
        const here = current && cursor.moment.value;
        return (
          <Strip
            key={row}
            editor={editor}
            moments={part}
            width={width}
            range={range}
            here={here && part.includes(here) ? here : undefined}
          />
        );
      })}
      {oneOfMany && video && <p class="event-file muted truncate">{video.name}</p>}
    </li>
  );
}
