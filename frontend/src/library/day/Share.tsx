import { X } from "lucide-preact";
import { Button, count, Dialog, Field, IconButton, Notice, toastError } from "../../ui";
import { call } from "../api";
import { Form } from "../Form";
import { wallClock, wallSpan } from "../time";
import type { Portion } from "../types";
import type { PanelProps } from "./panel";

const kinds = [
  { access: "labels", title: "Labels only", text: "They see times and activities, and no pictures." },
  { access: "pictures", title: "With pictures", text: "They see the footage, and can change your labels." },
  { access: "blind", title: "As a blind coder", text: "They see the footage, not your labels, and give their own." },
];

export function Share({ editor, view, onClose }: PanelProps) {
  const share = (guest: string, access: string, obscured = false) =>
    call("share", { date: view.date, guest, access, obscured }).then(editor.data.refresh);
  return (
    <Dialog title="Share this day" onClose={onClose}>
      <p class="muted">
        You share the footage that this day has now. What comes to it later stays private until you share that too.
        Guests see proposals only of activities that are in your code book, or labelled on a day that you share.
      </p>
      <Form action="Share" onSubmit={(field) => share(field("guest"), field("access"), Boolean(field("obscured")))}>
        <Field label="Their account's name">
          <input name="guest" autocomplete="off" autocapitalize="none" required />
        </Field>
        <fieldset class="stack tight" aria-label="What they get">
          {kinds.map(({ access, title, text }) => (
            <label key={access} class="check">
              <input type="radio" name="access" value={access} defaultChecked={access === "labels"} />
              <span>
                <strong>{title}</strong>
                <br />
                <span class="small muted">{text}</span>
              </span>
            </label>
          ))}
        </fieldset>
        <label class="check small">
          <input type="checkbox" name="obscured" />
          Blur all that they see, beyond recognising a face or reading a screen
        </label>
      </Form>
      {view.shares.length > 0 && (
        <ul class="lines" aria-label="Shared with">
          {view.shares.map(({ name, access, obscured, unshared }) => (
            <li key={name}>
              <div class="grow stack tight">
                <div class="row tight">
                  <span class="grow truncate">{name}</span>
                  <span class="badge">{kinds.find((kind) => kind.access === access)?.title}</span>
                  {obscured && <span class="badge">Blurred</span>}
                  <IconButton
                    icon={X}
                    size="small"
                    label={`Stop sharing with ${name}`}
                    onClick={() => share(name, "").catch(toastError)}
                  />
                </div>
                {unshared.length > 0 && (
                  <div class="inset row spread">
                    <div class="grow small">
                      <strong>Still private</strong>
                      {unshared.map((portion) => (
                        <p key={portion.id} class="muted">
                          {describe(portion)}
                        </p>
                      ))}
                    </div>
                    <Button
                      size="small"
                      aria-label={`Share this too with ${name}`}
                      onClick={() => share(name, access, obscured).catch(toastError)}
                    >
                      Share this too
                    </Button>
                  </div>
                )}
              </div>
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}

/** Tells the owner of a shared day that footage has come to it since. */
export function Unshared({ editor, view }: Omit<PanelProps, "onClose">) {
  const guests = view.shares.filter(({ unshared }) => unshared.length > 0).map(({ name }) => name);
  if (guests.length === 0) return null;
  return (
    <Notice>
      Some footage came after you shared this day, and is hidden from {new Intl.ListFormat("en-GB").format(guests)}.
      <Button size="small" onClick={() => (editor.panel.value = "share")}>
        See which
      </Button>
    </Notice>
  );
}

/** Names a recording and some of its footage, such as "chest: 12 photos, 09:00–09:12". */
function describe({ name, zone, photos, spans }: Portion): string {
  const times = spans.map((span) => (photos === 1 ? wallClock(span.start, zone) : wallSpan(span, zone)));
  return `${name}: ${photos ? count(photos, "photo") : "video"}, ${times.join(", ")}`;
}
