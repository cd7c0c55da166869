import { X } from "lucide-preact";
import { Dialog, Field, IconButton, toastError } from "../../ui";
import { call } from "../api";
import { Form } from "../Form";
import type { PanelProps } from "./panel";

const kinds = [
  { access: "labels", title: "Labels only", text: "They see times and activities, and no pictures." },
  { access: "pictures", title: "With pictures", text: "They see the footage, and can change your labels." },
  { access: "blind", title: "As a blind coder", text: "They see the footage, not your labels, and give their own." },
];

export function Share({ desk, view, onClose }: PanelProps) {
  const share = (guest: string, access: string) =>
    call("share", { date: view.date, guest, access }).then(desk.sheet.refresh);
  return (
    <Dialog title="Share this day" onClose={onClose}>
      <Form action="Share" onSubmit={(field) => share(field("guest"), field("access"))}>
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
      </Form>
      {view.shares.length > 0 && (
        <ul class="lines" aria-label="Shared with">
          {view.shares.map(({ name, access }) => (
            <li key={name}>
              <span class="grow truncate">{name}</span>
              <span class="badge">{kinds.find((kind) => kind.access === access)?.title}</span>
              <IconButton
                icon={X}
                size="small"
                label={`Stop sharing with ${name}`}
                onClick={() => share(name, "").catch(toastError)}
              />
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
