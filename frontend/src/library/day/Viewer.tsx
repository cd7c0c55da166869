import { ChevronLeft, ChevronRight, Images, Tag, Trash2, X } from "lucide-preact";
import { useEffect, useId, useState } from "preact/hooks";
import { Button, Dialog, Field, IconButton, toastError, useLoad } from "../../ui";
import { Label } from "../activities/Label";
import { addressOf, call } from "../api";
import { Form } from "../Form";
import { otherTags } from "../favourites/favourite";
import { dateName, wallClock } from "../time";
import type { Moment } from "../types";
import type { PanelProps } from "./panel";
import { StarButton } from "./StarButton";

/** How long, in milliseconds, the cursor rests on a moment before its large picture is fetched. */
const rest = 150;

/** A moment at a large size. Its thumbnail stands in until the picture has come. */
export function Picture({ moment, zone }: { moment: Moment; zone: string }) {
  const [settled, setSettled] = useState(0);
  useEffect(() => {
    const timer = setTimeout(setSettled, rest, moment.id);
    return () => clearTimeout(timer);
  }, [moment.id]);
  return (
    <span class="picture">
      <img src={addressOf.thumbnail(moment.id)} alt="" />
      {settled === moment.id && <img key={moment.id} src={addressOf.picture(moment.id)} alt="" />}
      <span class="picture-caption figures truncate">
        {[wallClock(moment.time, zone, true), ...otherTags(moment)].join(" · ")}
      </span>
    </span>
  );
}

export function Viewer({ editor, view, onClose }: PanelProps) {
  const { cursor } = editor;
  const [moment, event] = [cursor.moment.value, cursor.event.value];
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by) cursor.stepMoment(by);
      else if (event.key === "v" && !event.ctrlKey && !event.metaKey) editor.toggleFavourite();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [cursor]);
  if (!moment || !event) return null;
  return (
    <Dialog title={dateName(view.date)} wide onClose={onClose}>
      <Picture moment={moment} zone={view.zone} />
      <div class="row tight">
        <IconButton icon={ChevronLeft} label="Previous picture" onClick={() => cursor.stepMoment(-1)} />
        <IconButton icon={ChevronRight} label="Next picture" onClick={() => cursor.stepMoment(1)} />
        <span class="grow row">
          <Label event={event} />
        </span>
        {editor.keeps && (
          <>
            <StarButton editor={editor} />
            <Button size="small" icon={Images} onClick={editor.findSimilar}>
              Moments like this
            </Button>
            <Button size="small" icon={Tag} onClick={() => (editor.panel.value = "tags")}>
              Tag
            </Button>
            <Button size="small" kind="danger" icon={Trash2} onClick={editor.deleteMoment}>
              Delete
            </Button>
          </>
        )}
      </div>
    </Dialog>
  );
}

export function Tags({ editor, view, onClose }: PanelProps) {
  const known = useLoad(() => call("tags"));
  const list = useId();
  const [id] = useState(editor.cursor.moment.peek()?.id);
  // Saving replaces all of a moment's tags, so it must start from any that another window has added.
  useEffect(() => void editor.data.reload(), [editor]);
  const moment = view.moments.find((moment) => moment.id === id);
  if (!moment) return null;
  const tags = moment.tags ?? [];
  const set = (tags: string[]) => call("set-tags", { moment: moment.id, tags }).then(editor.data.reload);
  return (
    <Dialog title="Tag this picture" onClose={onClose}>
      <Picture moment={moment} zone={view.zone} />
      <Form action="Add" inline onSubmit={(field) => set([...tags, field("tag")])}>
        <Field label="New tag">
          <input name="tag" list={list} autocomplete="off" autocapitalize="none" required />
        </Field>
      </Form>
      <datalist id={list}>
        {known.value?.map((tag) => (
          <option key={tag} value={tag} />
        ))}
      </datalist>
      {tags.length > 0 && (
        <div class="row tight">
          {tags.map((tag) => (
            <Button
              key={tag}
              kind="soft"
              size="small"
              aria-label={`Remove the tag ${tag}`}
              onClick={() => set(tags.filter((other) => other !== tag)).catch(toastError)}
            >
              <span class="truncate">{tag}</span> <X aria-hidden />
            </Button>
          ))}
        </div>
      )}
    </Dialog>
  );
}
