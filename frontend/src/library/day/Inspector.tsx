import { useEffect, useRef } from "preact/hooks";
import { Bars } from "../../ui";
import { activityKeys, colourOf, shortName } from "../activities/book";
import { Label } from "../activities/Label";
import { ScoreLine } from "../activities/Models";
import { Picker } from "../activities/Picker";
import { UndoButtons, undoKeys } from "../edits";
import { useKeys } from "../keys";
import { lengthOf, minutes, wallSpan } from "../time";
import type { DayView } from "../types";
import { Actions, WearersActions } from "./Actions";
import { holds } from "./cursor";
import type { DayEditor } from "./editor";
import { Player } from "./Player";
import { StarButton } from "./StarButton";
import { Picture } from "./Viewer";

/** What is at the cursor, and the tools that label it. It binds the day's keys. */
export function Inspector({ editor, view }: { editor: DayEditor; view: DayView }) {
  const { cursor, panel, data } = editor;
  const input = useRef<HTMLInputElement>(null);
  const player = useRef<HTMLVideoElement>(null);
  const moment = cursor.moment.value;
  const video = cursor.recording.value?.videos.find((video) => holds(video, cursor.time.value));

  // A dialog is about what was on show when it opened.
  useEffect(
    () => void ((panel.value || editor.deleting.value) && player.current?.pause()),
    [panel.value, editor.deleting.value],
  );

  const unpin = useRef<() => void>(undefined);
  const pinWhile = (typing: boolean) => {
    if (typing) unpin.current ??= cursor.pin();
    else {
      unpin.current?.();
      unpin.current = undefined;
    }
  };
  const look = () => {
    const video = player.current;
    if (!video) panel.value = moment && "viewer";
    else if (video.paused)
      video.play().catch(() => {}); // the player shows its own faults
    else video.pause();
  };
  const erase = () => (cursor.range.value ? editor.deleteTarget() : editor.deleteMoment());
  const step = (by: number) => (event: KeyboardEvent) => cursor.stepEvent(by, event.shiftKey);
  useKeys({
    ...activityKeys(editor.label),
    ...undoKeys,
    ArrowDown: step(1),
    j: step(1),
    ArrowUp: step(-1),
    k: step(-1),
    ArrowRight: ({ shiftKey }) => cursor.stepMoment(1, shiftKey),
    ArrowLeft: ({ shiftKey }) => cursor.stepMoment(-1, shiftKey),
    Escape: () => cursor.choose(undefined),
    i: () => cursor.openRange(),
    o: () => cursor.closeRange(),
    l: () => input.current?.focus(),
    a: () => editor.accept(),
    Enter: () => editor.accept(),
    s: editor.split,
    m: editor.merge,
    n: editor.nextToCheck,
    e: () => editor.toggleFold(),
    f: editor.findSimilar,
    t: () => (panel.value = editor.keeps && moment ? "tags" : undefined),
    v: editor.toggleFavourite,
    Delete: erase,
    Backspace: erase,
    " ": look,
    "?": () => (panel.value = "keys"),
  });

  const spent = new Map(view.budget.activities.map((amount) => [amount.activity, amount.labelled + amount.proposed]));
  const [target, event] = [cursor.target.value, cursor.event.value];
  return (
    <div class="inspector">
      {video ? (
        <Player
          key={`${cursor.recording.value?.id} ${editor.erasures.value}`}
          editor={editor}
          video={video}
          element={player}
        />
      ) : (
        moment && (
          <button type="button" class="preview" aria-label="Enlarge (Space)" onClick={look}>
            <Picture moment={moment} zone={view.zone} />
          </button>
        )
      )}
      <section class="tools" aria-label="Labelling">
        <div class="tools-heading">
          <p class="tools-target" aria-live="polite">
            <strong class="figures">{target && wallSpan(target, view.zone, video && true)}</strong>
            {cursor.range.value ? (
              <span class="badge">{lengthOf(cursor.range.value)} selected</span>
            ) : (
              event && <Label event={event} />
            )}
          </p>
          {editor.keeps && <StarButton editor={editor} />}
          {editor.canEdit && <UndoButtons />}
        </div>
        {editor.canEdit ? (
          <>
            <Actions editor={editor} />
            <Picker
              input={input}
              disabled={false}
              onPick={editor.label}
              onTyping={pinWhile}
              remark={(activity) => (spent.has(activity) ? minutes(spent.get(activity) ?? 0) : undefined)}
            />
          </>
        ) : view.access === "wearing" ? (
          <WearersActions editor={editor} />
        ) : (
          <Bars
            label="Time per activity"
            bars={[...spent].map(([name, time]) => ({
              label: shortName(name),
              colour: colourOf(name),
              share: time / view.budget.wear,
              text: minutes(time),
            }))}
          />
        )}
        {editor.isOwn && (
          <div class="tools-score" data-busy={data.busy.value || undefined}>
            <ScoreLine kind={cursor.recording.value?.kind} version={data.renewals.value} />
          </div>
        )}
      </section>
    </div>
  );
}
