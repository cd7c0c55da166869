import { useSignal } from "@preact/signals";
import { Camera, Clock, SearchX, Video } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button, count, Empty, Loaded, Segmented, useLoad } from "../../ui";
import { useActivities } from "../activities/book";
import { Label } from "../activities/Label";
import { addressOf, call } from "../api";
import { NoDays } from "../calendar/Calendar";
import { DaysHeading } from "../calendar/DaysHeading";
import { changes } from "../edits";
import { importsVersion } from "../imports/reports";
import { amend, dayHref, textIn } from "../route";
import { place } from "../study/place";
import { dateName, lengthOf, wallClock, zoneName } from "../time";
import type { Clip } from "../types";
import { Clocks } from "./Clocks";
import { describeCorrection } from "./correction";
import "./clips.css";

/** How many more clips each press of "Show more" lists. */
const pageSize = 200;

const orders = [
  { value: "", label: "By name" },
  { value: "time", label: "By time" },
];

/** Every recording by its file's name, with a way to set the clocks of many. */
export function Clips() {
  useActivities(0);
  const clips = useLoad(() => call("clips"), [importsVersion.value, changes.value]);
  return <Loaded load={clips}>{(all) => (all.length > 0 ? <List all={all} /> : <NoDays />)}</Loaded>;
}

const fold = (text: string) => text.normalize().toLowerCase();

function matches({ name, date, videos }: Clip, text: string): boolean {
  return [name, date, ...videos.map(({ name }) => name)].some((each) => fold(each).includes(fold(text.trim())));
}

function List({ all }: { all: Clip[] }) {
  const ticked = useSignal<ReadonlySet<number>>(new Set());
  const limit = useSignal(pageSize);
  const setting = useSignal(false);
  const lastTicked = useRef<number>(undefined);

  const found = all.filter((clip) => matches(clip, textIn("find")));
  if (textIn("by") === "time") found.sort((a, b) => a.start - b.start);
  // What the filter hides is never changed.
  const chosen = found.filter(({ id }) => ticked.value.has(id));
  const tick = (clips: Clip[], on: boolean) => {
    const ids = new Set(clips.map(({ id }) => id));
    ticked.value = new Set(on ? [...ticked.value, ...ids] : [...ticked.value].filter((id) => !ids.has(id)));
  };
  const toggle = (index: number, extend: boolean) => {
    const [clip, last] = [found[index], found.findIndex(({ id }) => id === lastTicked.current)];
    if (!clip) return;
    const from = extend && last >= 0 ? last : index;
    tick(found.slice(Math.min(from, index), Math.max(from, index) + 1), !ticked.value.has(clip.id));
    lastTicked.current = clip.id;
  };

  return (
    <>
      <DaysHeading>
        <div class="stack tight">
          <h1>Clips</h1>
          <p class="muted">Each video, and each camera's photos of a day. Tick those whose clock was wrong.</p>
        </div>
      </DaysHeading>
      <section class="card clips">
        <div class="row clips-tools">
          <label class="check small">
            <input
              type="checkbox"
              aria-label="Tick all"
              checked={chosen.length > 0 && chosen.length === found.length}
              indeterminate={chosen.length > 0 && chosen.length < found.length}
              onChange={() => tick(found, chosen.length < found.length)}
            />
            <span class="figures" aria-live="polite">
              {chosen.length > 0 && `${chosen.length} of `}
              {count(found.length, "clip")}
            </span>
          </label>
          <input
            type="search"
            aria-label="Find by file name or date"
            placeholder="File name or date"
            value={textIn("find")}
            onInput={({ currentTarget }) => amend({ find: currentTarget.value })}
          />
          <Segmented label="Order" value={textIn("by")} options={orders} onChange={(by) => amend({ by })} />
          {place.value.study?.role !== "wearer" && (
            <Button kind="primary" icon={Clock} disabled={chosen.length === 0} onClick={() => (setting.value = true)}>
              Set clocks
            </Button>
          )}
        </div>
        <ul class="lines" aria-label="Clips">
          {found.slice(0, limit.value).map((clip, index) => (
            <Line
              key={clip.id}
              clip={clip}
              ticked={ticked.value.has(clip.id)}
              onToggle={(extend) => toggle(index, extend)}
            />
          ))}
        </ul>
        {found.length === 0 && (
          <Empty
            icon={SearchX}
            title="No clip matches"
            text="Type a part of a file's name, or a date such as 2026-03-01."
          />
        )}
        {found.length > limit.value && <Button onClick={() => (limit.value += pageSize)}>Show more</Button>}
      </section>
      {setting.value && chosen.length > 0 && <Clocks clips={chosen} onClose={() => (setting.value = false)} />}
    </>
  );
}

function Line({ clip, ticked, onToggle }: { clip: Clip; ticked: boolean; onToggle: (extend: boolean) => void }) {
  const { name, folder, kind, videos, cover, date, start, zone, untimed, correction } = clip;
  const Icon = kind === "video" ? Video : Camera;
  const what = kind === "photos" ? "Photos" : videos.length > 1 ? count(videos.length, "chapter") : "Video";
  return (
    <li data-ticked={ticked || undefined}>
      <label class="clip-tick">
        <input type="checkbox" aria-label={name} checked={ticked} onClick={({ shiftKey }) => onToggle(shiftKey)} />
        <span class="clip-cover">{cover > 0 && <img src={addressOf.thumbnail(cover)} alt="" loading="lazy" />}</span>
      </label>
      <div class="clip-name">
        <a class="truncate" href={dayHref({ owner: 0, date }, start)} title={name}>
          {name}
        </a>
        <span class="small muted">
          <Icon aria-hidden /> {what} · {lengthOf(clip)}
          {folder && folder !== "." && <span title={folder}> · {folder.split("/").slice(-2).join("/")}</span>}
        </span>
      </div>
      {clip.longest.activity && <Label event={clip.longest} />}
      <div class="clip-time small">
        <span class="figures">
          {dateName(date, "dated")},{" "}
          {untimed ? <span class="clip-untimed">no time of day</span> : wallClock(start, zone, true)}
        </span>
        <span class="muted">
          {zoneName(zone)}
          {correction !== 0 && ` · clock was ${describeCorrection(correction)}`}
        </span>
      </div>
    </li>
  );
}
