import {
  Check,
  CircleSlash,
  Eraser,
  Film,
  Images,
  ListChecks,
  Merge,
  Scissors,
  SkipForward,
  Tag,
  Trash2,
} from "lucide-preact";
import { Button, Menu, MenuItem } from "../../ui";
import { noActivity } from "../activities/names";
import { place } from "../study/place";
import type { DayEditor } from "./editor";

/** The buttons for what the keys do. */
export function Actions({ editor }: { editor: DayEditor }) {
  const canAccept = editor.proposalsIn().length > 0;
  const actions = [
    { name: "Split", icon: Scissors, title: "Split at this picture (S)", onClick: editor.split },
    { name: "Merge", icon: Merge, title: "Merge with the next event (M)", onClick: editor.merge },
    { name: "Clear", icon: Eraser, title: "Clear the label (0)", onClick: () => editor.label("") },
    {
      name: "To check",
      icon: SkipForward,
      title: "Go to what has no proposal, then to the least certain (N)",
      onClick: editor.nextToCheck,
    },
  ];
  return (
    <div class="actions">
      <Button
        kind={canAccept ? "primary" : "quiet"}
        icon={Check}
        title="Accept the proposal (A)"
        disabled={!canAccept}
        onClick={() => editor.accept()}
      >
        Accept
      </Button>
      {actions.map(({ name, ...button }) => (
        <Button key={name} kind="quiet" {...button}>
          {name}
        </Button>
      ))}
      <Menu label="More for this moment">
        <MenuItem icon={CircleSlash} onClick={() => editor.label(noActivity)}>
          Mark as no activity
        </MenuItem>
        {editor.cursor.recording.value?.kind === "video" && (
          <MenuItem icon={ListChecks} onClick={editor.finishVideo}>
            Mark this video as fully labelled
          </MenuItem>
        )}
        {place.value.study?.role !== "coder" && (
          <>
            <hr />
            <MenuItem icon={Film} onClick={() => (editor.panel.value = "video")}>
              Save as a video
            </MenuItem>
          </>
        )}
        {editor.keeps && (
          <>
            <MenuItem icon={Images} onClick={editor.findSimilar}>
              Find moments like this
            </MenuItem>
            <MenuItem icon={Tag} onClick={() => (editor.panel.value = "tags")}>
              Tag this picture
            </MenuItem>
            <hr />
            <MenuItem icon={Trash2} danger onClick={editor.deleteMoment}>
              Delete this picture
            </MenuItem>
            <MenuItem icon={Trash2} danger onClick={editor.deleteTarget}>
              Delete this {editor.cursor.range.value ? "selection" : "event"}
            </MenuItem>
          </>
        )}
      </Menu>
    </div>
  );
}

/** What a study's wearer can do at the cursor. */
export function WearersActions({ editor }: { editor: DayEditor }) {
  return (
    <div class="stack tight">
      <Button kind="danger" icon={Trash2} onClick={editor.deleteMoment}>
        Delete this picture
      </Button>
      <Button kind="danger" icon={Trash2} onClick={editor.deleteTarget}>
        Delete {editor.cursor.range.value ? "the selection" : "this whole event"}
      </Button>
      <p class="small muted">To select a stretch of time, drag along the timeline. What you delete is gone for good.</p>
    </div>
  );
}
