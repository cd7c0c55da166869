import {
  CalendarRange,
  CalendarX,
  CheckCheck,
  ChevronLeft,
  ChevronRight,
  Clock,
  GitCompareArrows,
  Keyboard,
  Share2,
  Trash2,
} from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { Button, count, Empty, IconButton, Loaded, Menu, MenuItem, Notice, useLoad } from "../../ui";
import { useActivities } from "../activities/book";
import { call, visitor } from "../api";
import { changes } from "../edits";
import { useKeys } from "../keys";
import { dayHref, href, numberIn, route, textIn } from "../route";
import { place } from "../study/place";
import { Finish } from "../study/Queue";
import { dateName, lengthOf, zoneName } from "../time";
import type { Access, DayView } from "../types";
import { Compare } from "./Compare";
import { Deletion } from "./Deletion";
import { EventList } from "./EventList";
import { DayEditor } from "./editor";
import { Inspector } from "./Inspector";
import { Recordings } from "./Recordings";
import { Ribbon } from "./Ribbon";
import { SaveVideo } from "./SaveVideo";
import { Share, Unshared } from "./Share";
import { Shortcuts } from "./Shortcuts";
import { Tags, Viewer } from "./Viewer";
import "./day.css";

/** How often a day is loaded again, to show other people's edits and an import's progress. */
const refreshEvery = 4000;

const panels = {
  viewer: Viewer,
  tags: Tags,
  share: Share,
  recordings: Recordings,
  compare: Compare,
  video: SaveVideo,
  keys: Shortcuts,
};

const terms: Partial<Record<Access, string>> = {
  labels: "shares this day's labels with you, without its pictures.",
  pictures: "shares this day with you. You both work on the same labels.",
  blind: "asks you to label this day blind. You see nobody else's labels, and yours are kept apart.",
};

export function Day() {
  const [owner, date] = [numberIn("owner"), textIn("date")];
  const editor = useMemo(() => new DayEditor({ owner, date }), [owner, date]);
  const { data, cursor, panel } = editor;
  useActivities(owner);
  useLayoutEffect(() => cursor.go(numberIn("at") || Number.NEGATIVE_INFINITY), [cursor, route.value]);
  useEffect(() => void data.refresh(), [data, changes.value]);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || data.refresh(), refreshEvery);
    return () => {
      clearInterval(timer);
      data.close();
    };
  }, [data]);

  if (data.gone.value) return <NoFootage editor={editor} />;
  const Panel = panel.value && panels[panel.value];
  return (
    <Loaded load={{ value: data.view.value, error: data.error.value, reload: data.reload }}>
      {(view) => (
        <>
          <div class="day" data-video={view.recordings.some(({ kind }) => kind === "video") || undefined}>
            <div class="stack day-top">
              <Heading editor={editor} view={view} />
              {data.error.value && <Notice kind="error">{data.error.value}</Notice>}
              {place.value.study?.role === "coder" && <Finish view={view} />}
              {!place.value.study && view.access in terms && (
                <Notice>
                  {view.ownerName} {terms[view.access]}
                </Notice>
              )}
              {view.blindCoders && (
                <Notice>
                  This day is being coded blind, by {view.blindCoders.join(" and ")}. Any label that you give comes
                  before theirs.
                </Notice>
              )}
              <Unshared editor={editor} view={view} />
              {view.analysing && <ToCome view={view} />}
              {editor.setsClocks && view.recordings.some(({ untimed, correction }) => untimed && correction === 0) && (
                <Notice>
                  A recording here holds no time of day, so it is shown from midnight.
                  <Button size="small" onClick={() => (panel.value = "recordings")}>
                    Set its time
                  </Button>
                </Notice>
              )}
            </div>
            {view.events.length > 0 && (
              <>
                <Ribbon editor={editor} />
                <Inspector editor={editor} view={view} />
                <EventList key={date} editor={editor} view={view} />
              </>
            )}
          </div>
          {view.events.length === 0 && <NoFootage editor={editor} />}
          {Panel && <Panel editor={editor} view={view} onClose={() => (panel.value = undefined)} />}
          {editor.deleting.value && <Deletion editor={editor} {...editor.deleting.value} />}
        </>
      )}
    </Loaded>
  );
}

/** Says what an import has yet to bring to the day. */
function ToCome({ view }: { view: DayView }) {
  if (view.motionToCome === 0) return <Notice>Still finding this day's events. You can label already.</Notice>;
  return (
    <Notice>
      You can play and label already. For {lengthOf({ start: 0, end: view.motionToCome })} of video, the motion and a
      picture of every second are still to come. Events and proposals may then change.
    </Notice>
  );
}

function NoFootage({ editor }: { editor: DayEditor }) {
  const { owner, date } = editor.data.day;
  const isShared = owner !== 0 && owner !== visitor.value?.account?.id;
  if (place.value.study) {
    return (
      <Empty
        icon={CalendarX}
        title={`${dateName(date)} is not open to you`}
        text="It may be finished, deleted, or not yet released by its wearer."
      >
        <a class="button" data-kind="primary" href={href({})}>
          Back to the days
        </a>
      </Empty>
    );
  }
  return (
    <Empty
      icon={CalendarX}
      title={isShared ? `${dateName(date)} is not shared with you` : `No footage on ${dateName(date)}`}
      text={
        isShared
          ? "Its owner may have stopped sharing it, or deleted it."
          : "It may have been deleted, or moved to another day by a change of its clock."
      }
    >
      <a class="button" data-kind="primary" href={href({})}>
        Back to the days
      </a>
    </Empty>
  );
}

function Heading({ editor, view }: { editor: DayEditor; view: DayView }) {
  const { panel, data } = editor;
  const days = useLoad(() => call("calendar")).value?.filter(({ ownerName }) => ownerName === view.ownerName) ?? [];
  const [before, after] = [days.findLast(({ date }) => date < view.date), days.find(({ date }) => date > view.date)];
  const open = (day?: { date: string }) => day && location.assign(dayHref({ ...data.day, date: day.date }));
  useKeys({ "[": () => open(before), "]": () => open(after) });

  const clips = view.recordings.filter(({ kind }) => kind === "video").length;
  return (
    <>
      <div class="row spread">
        <div class="day-title">
          <div class="day-steps">
            <IconButton icon={ChevronLeft} label="Previous day" disabled={!before} onClick={() => open(before)} />
            <IconButton icon={ChevronRight} label="Next day" disabled={!after} onClick={() => open(after)} />
          </div>
          <h1>{dateName(view.date)}</h1>
        </div>
        <div class="row tight">
          <IconButton
            class="day-keys"
            icon={Keyboard}
            size="small"
            label="Keys (?)"
            onClick={() => (panel.value = "keys")}
          />
          {place.value.study?.role !== "coder" && (
            <a class="button" data-kind="quiet" data-size="small" href={href({ ...data.day, view: "week" })}>
              <CalendarRange aria-hidden /> Week
            </a>
          )}
          {view.coders.length > 0 && (
            <Button size="small" icon={GitCompareArrows} onClick={() => (panel.value = "compare")}>
              Agreement
            </Button>
          )}
          {editor.isOwn && (
            <Button size="small" icon={Share2} onClick={() => (panel.value = "share")}>
              {view.shares.length > 0 ? `Shared with ${view.shares.length}` : "Share"}
            </Button>
          )}
          {editor.keeps && (
            <Menu label="More for this day">
              {editor.setsClocks && (
                <>
                  <MenuItem
                    icon={CheckCheck}
                    disabled={!view.budget.activities.some(({ proposed }) => proposed > 0)}
                    onClick={() => editor.accept(view)}
                  >
                    Accept all proposals
                  </MenuItem>
                  <MenuItem icon={Clock} onClick={() => (panel.value = "recordings")}>
                    Recordings and clocks
                  </MenuItem>
                  <hr />
                </>
              )}
              <MenuItem icon={Trash2} danger onClick={() => editor.deleteSpan(dateName(view.date), view)}>
                Delete this day
              </MenuItem>
            </Menu>
          )}
        </div>
      </div>
      <p class="day-summary">
        {view.summary}{" "}
        <span class="badge">
          {clips > 1 && `${count(clips, "clip")} · `}
          {zoneName(view.zone)}
        </span>
      </p>
    </>
  );
}
