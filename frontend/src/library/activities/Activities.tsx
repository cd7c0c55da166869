import { useSignal } from "@preact/signals";
import { BookOpen, FileUp, Pencil, Trash2 } from "lucide-preact";
import {
  ActivityName,
  count,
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
import { UndoButtons, undoKeys } from "../edits";
import { Form } from "../Form";
import { useKeys } from "../keys";
import type { CodeBook } from "../types";
import { activities, colourOf, loadActivities, useActivities } from "./book";
import { Models } from "./Models";
import { categoryOf, fullName, leafOf, levels } from "./names";
import { Rename } from "./Rename";

export function Activities() {
  useActivities(0);
  useKeys(undoKeys);
  return (
    <>
      <div class="row spread">
        <div class="stack tight">
          <h1>Activities</h1>
          <p class="muted">What you label with, and the models that learn from your labels.</p>
        </div>
        <div class="row tight">
          <UndoButtons />
        </div>
      </div>
      <div class="columns">
        <Book />
        <Models />
      </div>
    </>
  );
}

/** Adds activities to the code book, and returns how many of them are new. */
async function add(names: string[]): Promise<number> {
  const before = activities.value.length;
  await call("add-activities", names);
  await loadActivities();
  return activities.value.length - before;
}

async function adopt({ title, codes }: CodeBook): Promise<void> {
  const added = await add(codes.map(({ parents, name }) => [...parents, name].join(levels)));
  toast(added ? `Added ${count(added, "activity", "activities")} from ${title}.` : `You have all of ${title} already.`);
}

function Book() {
  const books = useLoad(() => call("code-books"));
  const renaming = useSignal("");
  const remove = (name: string) => call("remove-activity", name).then(() => loadActivities(), toastError);
  const groups = [...Map.groupBy(activities.value, categoryOf)];
  const pencil = (name: string) => (
    <IconButton icon={Pencil} size="small" label={`Rename ${name}`} onClick={() => (renaming.value = name)} />
  );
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
      {groups.map(([category, names]) => (
        <div key={category}>
          {category && (
            <div class="row tight">
              <h3 class="eyebrow">{fullName(category)}</h3>
              {!activities.value.includes(category) && pencil(category)}
            </div>
          )}
          <ul class="lines">
            {names.map((name) => (
              <li key={name}>
                <span class="grow">
                  <ActivityName name={leafOf(name)} colour={colourOf(name)} />
                </span>
                {pencil(name)}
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
