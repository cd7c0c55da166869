import { useSignal } from "@preact/signals";
import { Camera, Video } from "lucide-preact";
import { Button, count, Dialog, duration, Loaded, messageOf, Notice, toast, useLoad } from "../../ui";
import { addressOf, call } from "../api";
import { href, textIn } from "../route";
import { dateName, dateOf, wallClock, wallSpan } from "../time";
import type { Portion, Span } from "../types";
import type { DayEditor } from "./editor";

/** Footage that the user has asked to delete. */
export interface Erasure {
  /** What the user called it, such as "this photo". */
  name: string;
  /** A moment, or a time in one recording or, with 0, in all of them. */
  footage: { moment: number } | (Span & { recording: number });
}

/** Lists what a deletion would remove from each recording, and carries it out for those that stay ticked. */
export function Deletion({ editor, name, footage }: Erasure & { editor: DayEditor }) {
  const portions = useLoad(() => call("deletion", footage), [footage]);
  const spared = useSignal<number[]>([]);
  const state = useSignal<{ busy?: boolean; error?: string }>({});
  const chosen = portions.value?.filter(({ id }) => !spared.value.includes(id)) ?? [];
  const close = () => (editor.deleting.value = undefined);

  const erase = async () => {
    state.value = { busy: true };
    try {
      if ("moment" in footage) await call("delete-moment", footage.moment);
      else if (spared.value.length === 0) await call("delete-span", footage);
      else for (const { id } of chosen) await call("delete-span", { ...footage, recording: id });
    } catch (error) {
      state.value = { error: messageOf(error) };
      await Promise.all([portions.reload(), editor.showDeletion()]);
      return;
    }
    await editor.showDeletion();
    close();
    toast(`Deleted ${amountOf(chosen)}.`);
    if (editor.data.gone.value && textIn("date") === editor.data.day.date) location.replace(href({}));
  };
  const spare = (id: number, spared: number[]) =>
    spared.includes(id) ? spared.filter((other) => other !== id) : [...spared, id];

  return (
    <Dialog
      title={`Delete ${name}?`}
      onClose={close}
      actions={
        <>
          <Button onClick={close}>{state.value.busy ? "Close" : "Cancel"}</Button>
          <Button kind="danger" disabled={chosen.length === 0 || state.value.busy} onClick={erase}>
            {state.value.busy ? "Deleting…" : "Delete for good"}
          </Button>
        </>
      }
    >
      {"moment" in footage && <img class="deleted-picture" src={addressOf.thumbnail(footage.moment)} alt="" />}
      <Loaded load={portions}>
        {(portions) =>
          portions.length === 0 ? (
            <Notice>There is no footage there to delete.</Notice>
          ) : (
            <ul class="lines portions" aria-label="What will be deleted">
              {portions.map((portion) => (
                <li key={portion.id}>
                  <PortionLine
                    portion={portion}
                    date={editor.data.day.date}
                    ticked={chosen.includes(portion)}
                    onToggle={portions.length > 1 ? () => (spared.value = spare(portion.id, spared.value)) : undefined}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {chosen.some(({ widened }) => widened) && (
        <Notice kind="warning">A video is cut at its key frames, so this is more than you selected.</Notice>
      )}
      <p class="small muted">
        The pictures, vectors and labels are erased from the Library's disk, with the models that learnt from them. That
        includes any labels that guests and blind coders gave this footage. Importing the same files again will not
        bring them back unless you ask. This cannot be undone.
      </p>
      {state.value.error && <Notice kind="error">{state.value.error}</Notice>}
    </Dialog>
  );
}

interface LineProps {
  portion: Portion;
  /** The date that goes without saying. */
  date: string;
  ticked: boolean;
  /** Without it, there is no box to tick. */
  onToggle?: () => void;
}

function PortionLine({ portion, date, ticked, onToggle }: LineProps) {
  const { name, kind, zone, photos, spans, whole } = portion;
  const Icon = kind === "video" ? Video : Camera;
  const times = spans.map((span) => {
    const time = photos === 1 ? wallClock(span.start, zone, true) : wallSpan(span, zone, kind === "video" || undefined);
    const [first, last] = [span.start, span.end - 1].map((time) => dateOf(time, zone));
    if (first === date && last === date) return time;
    return `${time} (${[...new Set([first, last])].map((date = "") => dateName(date, "medium")).join(" to ")})`;
  });
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: a lone recording has nothing to choose.
    <label class="portion">
      {onToggle && <input type="checkbox" checked={ticked} onChange={onToggle} />}
      <Icon aria-hidden />
      <span class="grow">
        <strong>{name}</strong>
        <span class="small muted figures">
          {amountOf([portion])} · {times.join(", ")}
        </span>
      </span>
      {whole && <span class="badge">All of it</span>}
    </label>
  );
}

/** Says how much footage some portions hold, such as "12 photos and 3 s of video". */
function amountOf(portions: Portion[]): string {
  const photos = portions.reduce((sum, portion) => sum + portion.photos, 0);
  const video = portions.flatMap(({ kind, spans }) => (kind === "video" ? spans : []));
  const seconds = video.reduce((sum, { start, end }) => sum + end - start, 0) / 1000;
  return [photos && count(photos, "photo"), seconds && `${duration(seconds)} of video`].filter(Boolean).join(" and ");
}
