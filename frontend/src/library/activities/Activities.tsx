import { useSignal } from "@preact/signals";
import { BookOpen, FileUp, Pencil, Trash2 } from "lucide-preact";
import {
  ActivityName,
  count,
  Dialog,
  Field,
  FileButton,
  IconButton,
  Menu,
  MenuItem,
  toast,
  toastError,
  useLoad,
} from "../../ui";
import { call, send } from "../api";
import { Form } from "../Form";
import type { CodeBook } from "../types";
import { activities, colourOf, loadActivities, useActivities } from "./book";
import { Models } from "./Models";
import { leafOf, levels, parentsOf } from "./names";

export function Activities() {
  useActivities(0);
  return (
    <>
      <div class="stack tight">
        <h1>Activities</h1>
        <p class="muted">What you label with, and the models that learn from your labels.</p>
      </div>
      <div class="columns">
        <Book />
        <Models />
      </div>
    </>
  );
}

async function add(names: string[]): Promise<void> {
  await call("add-activities", names);
  await loadActivities();
}

async function adopt({ title, codes }: CodeBook): Promise<void> {
  await add(codes.map(({ parents, name }) => [...parents, name].join(levels)));
  toast(`Added ${count(codes.length, "activity", "activities")} from ${title}.`);
}

function Book() {
  const books = useLoad(() => call("code-books"));
  const renaming = useSignal("");
  const remove = (name: string) => call("remove-activity", name).then(() => loadActivities(), toastError);
  const groups = [...new Set(activities.value.map(parentsOf))];
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>Code book</h2>
        <div class="row tight">
          <Menu
            label="Add the activities of a published code book"
            button={
              <>
                <BookOpen aria-hidden /> Built-in
              </>
            }
          >
            {books.value?.map((book) => (
              <MenuItem key={book.title} onClick={() => adopt(book).catch(toastError)}>
                {book.title}
              </MenuItem>
            ))}
          </Menu>
          <FileButton
            icon={FileUp}
            onFiles={([file]) => file && send("read-code-book", file).then(adopt).catch(toastError)}
          >
            From a file
          </FileButton>
        </div>
      </div>
      <Form action="Add" inline onSubmit={(field) => add([field("name")])}>
        <Field label="New activity">
          <input name="name" placeholder="cooking, or food;cooking" autocomplete="off" required />
        </Field>
      </Form>
      {groups.map((group) => (
        <div key={group}>
          {group && <h3 class="eyebrow">{group}</h3>}
          <ul class="lines">
            {activities.value
              .filter((name) => parentsOf(name) === group)
              .map((name) => (
                <li key={name}>
                  <span class="grow">
                    <ActivityName name={leafOf(name)} colour={colourOf(name)} />
                  </span>
                  <IconButton
                    icon={Pencil}
                    size="small"
                    label={`Rename ${name}`}
                    onClick={() => (renaming.value = name)}
                  />
                  <IconButton icon={Trash2} size="small" label={`Remove ${name}`} onClick={() => remove(name)} />
                </li>
              ))}
          </ul>
        </div>
      ))}
      {groups.length === 0 && (
        <p class="muted">No activities yet. Add some here, or name them as you label your first day.</p>
      )}
      {renaming.value && <Rename from={renaming.value} onClose={() => (renaming.value = "")} />}
    </section>
  );
}

function Rename({ from, onClose }: { from: string; onClose: () => void }) {
  const rename = async (field: (name: string) => string) => {
    await call("rename-activity", { from, to: field("name") });
    await loadActivities();
    onClose();
  };
  return (
    <Dialog title="Rename an activity" onClose={onClose}>
      <Form action="Rename" onSubmit={rename}>
        <Field label="Name" hint="Every label changes with it. A name already in use merges the two for good.">
          <input name="name" defaultValue={from} autocomplete="off" required />
        </Field>
      </Form>
    </Dialog>
  );
}
