import { Camera, Download, Trash2, Video } from "lucide-preact";
import { Dialog, Field, IconButton, Notice, toast, toastError } from "../../ui";
import { addressOf, call } from "../api";
import { describeCorrection } from "../clips/correction";
import { Form } from "../Form";
import { saveExport } from "../results/export";
import { dayHref, href } from "../route";
import { dateName, dateOf, localStamp, wallClock } from "../time";
import type { Recording } from "../types";
import { ZoneField } from "../ZoneField";
import type { DayEditor } from "./editor";
import type { PanelProps } from "./panel";

export function Recordings({ editor, view, onClose }: PanelProps) {
  return (
    <Dialog title="Recordings and clocks" onClose={onClose}>
      <p class="muted">
        If a camera's clock was wrong, say when its recording really began. Labels move with it.
        {view.recordings.length > 1 && (
          <>
            {" "}
            You can also <a href={href({ view: "clips", find: view.date })}>set several clocks at once</a>.
          </>
        )}
      </p>
      {view.recordings.map((recording) => (
        <Clock key={recording.id} editor={editor} recording={recording} />
      ))}
    </Dialog>
  );
}

function Clock({ editor, recording }: { editor: DayEditor; recording: Recording }) {
  const { id, kind, name, zone, start, correction, untimed, cover, folder } = recording;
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
        {cover > 0 ? <img class="recording-cover" src={addressOf.thumbnail(cover)} alt="" /> : <Icon aria-hidden />}
        <div class="grow">
          <h3 class="truncate">{name}</h3>
          <p class="small muted recording-folder">{folder}</p>
        </div>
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
        <Field
          label="It really began at"
          hint={correction ? `The camera's clock was ${describeCorrection(correction)}.` : undefined}
        >
          <input name="began" type="datetime-local" step={1} max="9999-12-31T23:59" defaultValue={began} required />
        </Field>
        <ZoneField zone={zone} />
      </Form>
    </section>
  );
}
