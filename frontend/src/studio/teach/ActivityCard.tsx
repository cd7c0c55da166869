import { ImagePlus, Pencil, Timer, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Activity } from "../../engine/types";
import { FileButton, footageTypes, Menu, MenuItem, picked, useDrop } from "../../ui";
import { useSession } from "../context";
import { NameDialog } from "../NameDialog";
import { WordsDialog } from "../words/WordsDialog";
import { ActivityFrame, TakeButton } from "./ActivityFrame";
import { addFiles, record } from "./actions";
import { TakeDialog } from "./TakeDialog";

const mostShown = 10;
const longTakeSeconds = 15;

/** One activity, with its newest takes and the ways to add more. */
export function ActivityCard({ activity }: { activity: Activity }) {
  const { id, name } = activity;
  const session = useSession();
  const { engine, state, run } = session;
  const [renaming, setRenaming] = useState(false);
  const [opened, setOpened] = useState("");
  const [shown, setShown] = useState(mostShown);
  const drop = useDrop((files) => addFiles(session, files, id));
  const { words } = state.project;
  const takes = state.project.takes.filter((take) => take.activity === id);
  const hidden = Math.max(0, takes.length - shown);
  const open = takes.find((take) => take.id === opened);

  const menu = (
    <Menu label={`More for ${name}`}>
      <MenuItem icon={Timer} disabled={!!state.recording} onClick={() => record(session, [id], longTakeSeconds)}>
        Record for {longTakeSeconds} seconds
      </MenuItem>
      <MenuItem icon={Pencil} onClick={() => setRenaming(true)}>
        {words ? "Rename or describe" : "Rename"}
      </MenuItem>
      <MenuItem icon={Trash2} danger onClick={() => run("deleteActivity", { id })}>
        Delete
      </MenuItem>
    </Menu>
  );
  return (
    <ActivityFrame
      activity={activity}
      takes={takes.length}
      heading="h3"
      menu={menu}
      onDescribe={() => setRenaming(true)}
      {...drop}
    >
      {id === state.project.none && <AlongTimeNote />}
      <div class="takes">
        {hidden > 0 && (
          <button type="button" class="take small" title="Show older takes" onClick={() => setShown(shown * 4)}>
            +{hidden}
          </button>
        )}
        {takes.slice(hidden).map((take, index) => (
          <TakeButton
            key={take.id}
            take={take}
            label={`Take ${hidden + index + 1}`}
            onOpen={() => setOpened(take.id)}
          />
        ))}
        <FileButton
          class="take-add"
          kind="quiet"
          icon={ImagePlus}
          aria-label="Add videos or photos"
          title="Add videos or photos"
          accept={footageTypes}
          multiple
          onFiles={(files) => addFiles(session, picked(files), id)}
        />
        {takes.length === 0 && (
          <p class="takes-hint small muted">
            {words ? "Takes teach it your way, and add motion." : "Record it, or add videos or photos."}
          </p>
        )}
      </div>
      {open && <TakeDialog take={open} onClose={() => setOpened("")} />}
      {renaming && words && <WordsDialog activity={activity} onClose={() => setRenaming(false)} />}
      {renaming && !words && (
        <NameDialog
          title="Rename activity"
          action="Rename"
          initial={name}
          onName={(name) => engine.send("renameActivity", { id, name })}
          onClose={() => setRenaming(false)}
        />
      )}
    </ActivityFrame>
  );
}

function AlongTimeNote() {
  const { takes } = useSession().state.project;
  return (
    <p class="small muted activity-note">
      With this card, the model learns along time: what comes before and after counts too.
      {takes.some(({ still }) => still) && " It leaves out photos."}
    </p>
  );
}
