import { Camera, Download, Trash2, Video } from "lucide-preact";
import { count, Dialog, duration, Field, IconButton, Notice, toast, toastError } from "../../ui";
import { call } from "../api";
import { Form } from "../Form";
import { saveExport } from "../results/export";
import { dayHref } from "../route";
import { dateName, dateOf, localStamp, wallClock } from "../time";
import type { Recording } from "../types";
import { ZoneField } from "../ZoneField";
import type { DayEditor } from "./editor";
import type { PanelProps } from "./panel";

export function Recordings({ editor, view, onClose }: PanelProps) {
  return (
    <Dialog title="Recordings and clocks" onClose={onClose}>
      <p class="muted">If a camera's clock was wrong, say when its recording really began. Labels move with it.</p>
      {view.recordings.map((recording) => (
        <Clock key={recording.id} editor={editor} recording={recording} />
      ))}
    </Dialog>
  );
}

function Clock({ editor, recording }: { editor: DayEditor; recording: Recording }) {
  const { id, kind, name, zone, start, correction, untimed } = recording;
  const Icon = kind === "video" ? Video : Camera;
  const began = localStamp(start, zone);
  const set = async (field: (name: string) => string) => {
    // A change of zone keeps the wall clock, so both readings are compared as if in one zone.
    const moved = Date.parse(`${field("began")}Z`) - Date.parse(`${began}Z`);
    const now = await call("set-clock", { recording: id, zone: field("zone"), correction: correction + moved });
    const date = dateOf(now.start, now.zone);
    const when = `${wallClock(now.start, now.zone, true)} on ${dateName(date, "medium")}`;
    toast(
      now.start === start && now.zone === zone
        ? `${name} still begins at ${when}.`
        : `${name} now begins at ${when}, ${now.zone}.`,
    );
    editor.panel.value = undefined;
    const open = editor.data.day.date;
    if (date <= open && open <= dateOf(now.end - 1, now.zone)) await editor.data.reload();
    else location.replace(dayHref({ owner: 0, date }));
  };
  return (
    <section class="inset stack">
      <div class="row tight">
        <Icon aria-hidden />
        <h3 class="grow truncate">{name}</h3>
        <IconButton
          icon={Download}
          size="small"
          label={`Export ${name} for ELAN`}
          onClick={() => saveExport({ format: "elan", recording: id }).catch(toastError)}
        />
        <IconButton
          icon={Trash2}
          size="small"
          label={`Delete ${name}`}
          onClick={() => editor.deleteSpan(`the recording “${name}”`, recording, id)}
        />
      </div>
      {untimed && correction === 0 && <Notice kind="warning">Its files hold no time of day. Set it here.</Notice>}
      <Form action="Set the clock" kind="plain" onSubmit={set}>
        <Field label="It really began at" hint={correction ? describeError(correction) : undefined}>
          <input name="began" type="datetime-local" step={1} max="9999-12-31T23:59" defaultValue={began} required />
        </Field>
        <ZoneField zone={zone} />
      </Form>
    </section>
  );
}

/** Says how wrong a clock was, from its correction in milliseconds. */
function describeError(correction: number): string {
  const seconds = Math.abs(correction) / 1000;
  const days = Math.round(seconds / 86_400);
  return `The camera's clock was ${days > 2 ? count(days, "day") : duration(seconds)} ${correction > 0 ? "behind" : "ahead"}.`;
}
