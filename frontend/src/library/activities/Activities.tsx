import { useSignal } from "@preact/signals";
import { BookOpen, FileUp, MessageSquareText, Pencil, Trash2 } from "lucide-preact";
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
import { changes, UndoButtons, undoKeys } from "../edits";
import { Form } from "../Form";
import { TextOffer } from "../indexing/Offers";
import { useKeys } from "../keys";
import { within } from "../route";
import type { CodeBook } from "../types";
import { activities, colourOf, everyday, loadActivities, useActivities } from "./book";
import { Describe } from "./Describe";
import { Everyday } from "./Everyday";
import { Models } from "./Models";
import { categoryOf, fullName, leafOf } from "./names";
import { Rename } from "./Rename";

export function Activities() {
  useActivities(0);
  useKeys(undoKeys);
  return (
    <>
      <div class="row spread">
        <div class="stack tight">
          <h1>{within.value ? "Code book" : "Activities"}</h1>
          <p class="muted">
            {within.value
              ? "What the whole team labels with, and the model that learns from every wearer. Only leads change them."
              : "What you label with, and the models that learn from your labels."}
          </p>
        </div>
        <div class="row tight">
          <UndoButtons />
        </div>
      </div>
      <div class="columns">
        <Book />
        <div class="stack loose">
          {!within.value && <Everyday />}
          <Models />
        </div>
      </div>
    </>
  );
}

async function add(name: string): Promise<void> {
  await call("add-activities", [name]);
  await loadActivities();
  changes.value++;
}

async function adopt({ title, codes }: CodeBook): Promise<void> {
  const [before, hadEveryday] = [activities.value.length, everyday.value.length > 0];
  await call("adopt-code-book", codes);
  await loadActivities();
  changes.value++;
  const added = activities.value.length - before;
  const what = added
    ? `Added ${count(added, "activity", "activities")} from ${title}.`
    : `You have all of ${title} already.`;
  toast(hadEveryday ? `${what} Your code book now replaces the everyday activities.` : what);
}

function Book() {
  const books = useLoad(() => call("code-books"));
  const renaming = useSignal("");
  const describing = useSignal("");
  const descriptions = useLoad(async () => new Map(Object.entries(await call("descriptions"))), [changes.value]).value;
  const remove = (name: string) => call("remove-activity", name).then(() => changes.value++, toastError);
  const groups = [...Map.groupBy(activities.value, categoryOf)];
  const pencil = (name: string) => (
    <IconButton icon={Pencil} size="small" label={`Rename ${name}`} onClick={() => (renaming.value = name)} />
  );
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{within.value ? "Activities" : "Code book"}</h2>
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
      <Form action="Add" inline onSubmit={(field) => add(field("name"))}>
        <Field label="New activity">
          <input name="name" placeholder="cooking, or food;cooking" autocomplete="off" required />
        </Field>
      </Form>
      <TextOffer />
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
                <span class="grow code">
                  <ActivityName name={leafOf(name)} colour={colourOf(name)} />
                  <span class="small muted truncate">{descriptions?.get(name)?.join(" · ")}</span>
                </span>
                <IconButton
                  icon={MessageSquareText}
                  size="small"
                  label={`Describe ${name}`}
                  onClick={() => (describing.value = name)}
                />
                {pencil(name)}
                <IconButton icon={Trash2} size="small" label={`Remove ${name}`} onClick={() => remove(name)} />
              </li>
            ))}
          </ul>
        </div>
      ))}
      {groups.length === 0 && (
        <p class="muted">
          {within.value
            ? "No activities yet. Add them one by one, from a file, or from a built-in code book."
            : "No activities of your own yet. Add some here, or name them as you label your first day."}
        </p>
      )}
      {renaming.value && <Rename from={renaming.value} onClose={() => (renaming.value = "")} />}
      {describing.value && descriptions && (
        <Describe
          activity={describing.value}
          lines={descriptions.get(describing.value) ?? []}
          onClose={() => (describing.value = "")}
        />
      )}
    </section>
  );
}
