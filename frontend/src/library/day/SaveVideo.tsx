import { useSignal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import {
  Button,
  count,
  Dialog,
  download,
  duration,
  messageOf,
  Notice,
  Progress,
  percent,
  Segmented,
  toast,
  useLoad,
} from "../../ui";
import { addressOf, call } from "../api";
import { wallSpan } from "../time";
import type { ExcerptPlan, Span } from "../types";
import { hull, momentsIn } from "./cursor";
import { makeVideo } from "./excerpt";
import type { PanelProps } from "./panel";

/** How many pictures stand for the stretch. */
const shownPictures = 4;

/** Saves the selection, the event at the cursor or the whole day as a video. Closing the dialog cancels that. */
export function SaveVideo({ editor, view, onClose }: PanelProps) {
  const { cursor, data } = editor;
  // New proposals may cut the events anew while the dialog is open.
  const [stretches] = useState(() => ({
    part: cursor.target.peek() ?? view,
    day: view.events.reduce<Span>(hull, view.events[0] ?? view),
  }));
  const which = useSignal<keyof typeof stretches>("part");
  const { start, end } = stretches[which.value];
  const excerpt = { ...data.day, start, end };
  const plan = useLoad(() => call("preview-excerpt", excerpt), [excerpt, view.footage]);
  const done = useSignal<number>();
  const error = useSignal("");
  const saving = useRef<AbortController>(undefined);
  useEffect(() => () => saving.current?.abort(), []);

  const save = async () => {
    saving.current = new AbortController();
    const { signal } = saving.current;
    [done.value, error.value] = [0, ""];
    try {
      const { name } = await call("preview-excerpt", excerpt);
      download(
        new File([await makeVideo(excerpt, signal, (share) => (done.value = share))], name, { type: "video/mp4" }),
      );
      onClose();
      toast(`${name} is ready, and has gone to your browser's downloads.`);
    } catch (failure) {
      [done.value, error.value] = [undefined, messageOf(failure)];
    }
  };

  const options = [
    { value: "part", label: cursor.range.value ? "The selection" : "This event" },
    { value: "day", label: "The whole day" },
  ] as const;
  const moments = momentsIn(view.moments, excerpt);
  const shown = new Set(
    Array.from(
      { length: shownPictures },
      (_, index) => moments[Math.floor(((index + 0.5) * moments.length) / shownPictures)],
    ),
  );
  return (
    <Dialog
      title="Save as a video"
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button kind="primary" disabled={!plan.value || done.value !== undefined} onClick={save}>
            Save
          </Button>
        </>
      }
    >
      <fieldset class="stack" disabled={done.value !== undefined}>
        <Segmented
          label="What to save"
          value={which.value}
          options={options}
          onChange={(value) => (which.value = value)}
        />
      </fieldset>
      <div class="excerpt-pictures">
        {[...shown].map((moment) => moment && <img key={moment.id} src={addressOf.thumbnail(moment.id)} alt="" />)}
      </div>
      <p>
        <strong class="figures">{wallSpan(excerpt, view.zone)}</strong>
        {plan.value && ` · ${describe(plan.value)}`}
      </p>
      {plan.error ? (
        <Notice kind="warning">{plan.error}</Notice>
      ) : (
        <p class="small muted">
          It leaves out gaps and what was deleted, and holds no location or other metadata. Video keeps its sound.
        </p>
      )}
      {done.value !== undefined && (
        <div class="stack tight small muted">
          <Progress label="Making the video" value={done.value || undefined} />
          Making the video{done.value > 0 && `: ${percent(done.value)}`}
        </div>
      )}
      {error.value && <Notice kind="error">{error.value}</Notice>}
    </Dialog>
  );
}

function describe({ photos, filmed, seconds }: ExcerptPlan): string {
  if (photos === 0) return `${duration(filmed)} of video`;
  return `${count(photos, "photo")}${filmed > 0 ? ` and ${duration(filmed)} of video` : ""}, shown in ${duration(seconds)}`;
}
