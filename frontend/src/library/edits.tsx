import { signal } from "@preact/signals";
import { Redo2, Undo2 } from "lucide-preact";
import { Button, Dialog, IconButton, toast, toastError } from "../ui";
import { fullName } from "./activities/names";
import { call, isGone, Refusal, visitor } from "./api";
import { within } from "./route";
import { wallSpan } from "./time";
import type { DayEvent, Edit } from "./types";

/** An edit that the server has saved. */
interface Step {
  /** Its edits: one, or one for each wearer that a label file names. */
  ids: number[];
  /** What it did, such as "label 09:00–09:30 as eating". */
  what: string;
  /** The activity that it brought into the code book, if any. */
  added?: string;
}

const done = signal<Step[]>([]);
const undone = signal<Step[]>([]);
/** The number of every edit made here. The server takes any other that the page has not seen as a conflict. */
const own: number[] = [];
const conflict = signal<{ theirs: DayEvent[]; zone: string; what: string; answer: (mine: boolean) => void }>();

/** Counts the changes to labels. Whatever shows labels loads them again when it rises. */
export const changes = signal(0);

/** Counts the changes that the server has yet to answer. */
export const unsaved = signal(0);

let queue = Promise.resolve();

addEventListener("beforeunload", (event) => unsaved.value > 0 && event.preventDefault());
// Another tab may have changed the labels while this one was hidden.
document.addEventListener("visibilitychange", () => document.hidden || changes.value++);

/** Runs changes one at a time, so that keys pressed faster than the server answers keep their order. */
export function inTurn(change: () => Promise<unknown>): Promise<void> {
  unsaved.value++;
  queue = queue
    .then(async () => void (await change()))
    .catch(toastError)
    .finally(() => {
      changes.value++;
      unsaved.value--;
    });
  return queue;
}

/**
 * Saves an edit. If the same time has been labelled elsewhere meanwhile, it asks whose labels to keep. `added` is the
 * activity that has just joined the code book for it.
 */
export function save(given: Edit, what: string, zone: string, added?: string): Promise<void> {
  // The route may lie elsewhere by the time that it has its turn.
  const edit = { ...given, owner: given.owner || within.peek() || (visitor.peek()?.account?.id ?? 0) };
  return inTurn(async () => {
    try {
      remember({ ids: [await call("edit", { ...edit, own: own.filter((id) => id > edit.seen) })], what, added });
    } catch (error) {
      const theirs = error instanceof Refusal && error.theirs;
      if (!theirs) throw error;
      const mine = await new Promise<boolean>((answer) => {
        conflict.value = { theirs, zone, what, answer };
      });
      conflict.value = undefined;
      if (mine) remember({ ids: [await call("edit", { ...edit, force: true })], what, added });
    }
  });
}

/** Makes a saved edit the next to undo. */
export function remember(step: Step): void {
  own.push(...step.ids);
  done.value = [...done.value, step];
  undone.value = [];
}

/** Takes a mistyped name out of the code book, or it would keep its key and be proposed. */
async function withdraw(activity: string): Promise<void> {
  if (Object.hasOwn(await call("descriptions", null, 0), activity)) return;
  await call("remove-activity", activity, 0).catch((error) => {
    // The server keeps a name that other labels have come to use.
    if (!(error instanceof Refusal)) throw error;
  });
}

function travel(verb: "undo" | "redo", from: typeof done, to: typeof done): Promise<void> {
  return inTurn(async () => {
    const step = from.value.at(-1);
    if (!step) return;
    await Promise.all(step.ids.map((id) => call(verb, id))).catch((error) => {
      // Its footage has been deleted, and it must not block the steps before it.
      if (isGone(error)) from.value = from.value.slice(0, -1);
      throw error;
    });
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, step];
    if (step.added) await (verb === "undo" ? withdraw(step.added) : call("add-activities", [step.added], 0));
    toast(`${verb === "undo" ? "Undone" : "Redone"}: ${step.what}`);
  });
}

export const undo = () => travel("undo", done, undone);
export const redo = () => travel("redo", undone, done);

/** Z undoes and Shift+Z redoes, with Ctrl or without. */
export const undoKeys = { z: (event: KeyboardEvent) => (event.shiftKey ? redo() : undo()) };

export function UndoButtons() {
  return (
    <>
      <IconButton icon={Undo2} label="Undo (Z)" size="small" disabled={!done.value.length} onClick={undo} />
      <IconButton icon={Redo2} label="Redo (Shift+Z)" size="small" disabled={!undone.value.length} onClick={redo} />
    </>
  );
}

export function ConflictDialog() {
  if (!conflict.value) return null;
  const { theirs, zone, what, answer } = conflict.value;
  const myself = theirs.every(({ by }) => by === visitor.value?.account?.name);
  return (
    <Dialog
      title={myself ? "You have labelled this in another window" : "Someone else has labelled this"}
      onClose={() => answer(false)}
      actions={
        <>
          <Button onClick={() => answer(false)}>{myself ? "Keep that" : "Keep theirs"}</Button>
          <Button kind="primary" onClick={() => answer(true)}>
            {myself ? "Replace it" : "Use mine"}
          </Button>
        </>
      }
    >
      <p>You were about to {what}. Since you last looked, it has become:</p>
      <ul class="lines">
        {theirs.map((event) => (
          <li key={event.start}>
            <span class="figures muted">{wallSpan(event, zone)}</span>
            <strong class="grow truncate">{event.activity ? fullName(event.activity) : "No label"}</strong>
            {event.by && <span class="muted truncate">by {event.by}</span>}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
