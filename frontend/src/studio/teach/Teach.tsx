import "./teach.css";
import { BookOpen, FolderOpen, Plus, Redo2, Repeat, Sparkles, Undo2, UserRound } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, confirm, FileButton, IconButton, Notice, picked, useDrop } from "../../ui";
import { attempt, useSession } from "../context";
import { BacklogProgress, JobProgress } from "../Job";
import { view } from "../view";
import { addEveryday } from "../words/actions";
import { Everyday } from "../words/Everyday";
import { UnreadWords, WordsSwitch } from "../words/Words";
import { ActivityCard } from "./ActivityCard";
import { addFiles, record } from "./actions";
import { CodebookDialog } from "./CodebookDialog";
import { PerformerDialog } from "./PerformerDialog";

/** The project's activities and their takes. */
export function Teach() {
  const session = useSession();
  const { project, recording, room } = session.state;
  const { performer, own, everyday, run } = session;
  const [naming, setNaming] = useState(false);
  const [choosingBook, setChoosingBook] = useState(false);
  const drop = useDrop((files) => addFiles(session, files));
  const ids = own.map(({ id }) => id);

  return (
    <section class="teach" aria-label="Teach" {...drop}>
      <div class="teach-head">
        <h2>Teach</h2>
        <ModelStatus />
        <History />
      </div>
      {view.value !== "files" && (view.value !== "room" || room) && <JobProgress />}
      <BacklogProgress />
      <Lacking />
      {/* With words, typing is the main thing to do, so its field stays in sight above a growing list. */}
      {project.words && <NewActivity />}
      <UnreadWords />
      {project.activities.length === 0 && (
        <p class="teach-empty muted">
          Name an activity {project.words ? "above" : "below"}, or drop in a folder for each activity.
        </p>
      )}
      {own.map((activity) => (
        <ActivityCard key={activity.id} activity={activity} />
      ))}
      {!project.words && <NewActivity />}
      <Everyday
        heading="h3"
        hint="Choose one to record takes of it, or to describe it your way."
        onChoose={({ name }) => attempt(session.engine.send("addActivity", { name }))}
        onRemove={() => run("setEveryday", { on: false })}
      />
      {project.words && everyday.length === 0 && (
        <Button kind="soft" icon={Sparkles} onClick={() => addEveryday(session)}>
          Add everyday activities
        </Button>
      )}
      <WordsSwitch />
      <div class="inline-field">
        <UserRound aria-hidden />
        <input
          aria-label="Who is performing"
          placeholder="Who is performing?"
          list="performers"
          value={performer}
          onInput={({ currentTarget }) => {
            performer.value = currentTarget.value;
          }}
        />
        <datalist id="performers">
          {project.performers.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        {project.takes.length > 0 && (
          <Button kind="quiet" size="small" title="Name the performer of earlier takes" onClick={() => setNaming(true)}>
            Name takes
          </Button>
        )}
      </div>
      <div class="teach-more">
        {ids.length > 1 && (
          <Button kind="quiet" size="small" icon={Repeat} disabled={!!recording} onClick={() => record(session, ids)}>
            Record each
          </Button>
        )}
        <FileButton
          kind="quiet"
          size="small"
          icon={FolderOpen}
          title="Choose a folder that holds a folder for each activity"
          folder
          onFiles={(files) => addFiles(session, picked(files))}
        >
          Add folders
        </FileButton>
        <Button kind="quiet" size="small" icon={BookOpen} onClick={() => setChoosingBook(true)}>
          Code book
        </Button>
      </div>
      {naming && <PerformerDialog onClose={() => setNaming(false)} />}
      {choosingBook && <CodebookDialog onClose={() => setChoosingBook(false)} />}
    </section>
  );
}

/** Says why the model does not follow the project, and offers a way on where words give one. */
function Lacking() {
  const { state, run } = useSession();
  const { project, model, lacking } = state;
  const relearnable = project.words && model?.origin === "imported";
  if (!model || !lacking || (project.takes.length === 0 && model.origin !== "imported")) return null;
  const relearn = async () => {
    const text =
      "A new model is made from the activities’ words and the takes that are here. Whatever this one learnt from other takes is lost, so keep its file.";
    if (await confirm({ title: "Replace this model?", text, action: "Replace it" })) await run("relearn");
  };
  return (
    <Notice>
      {lacking}
      {relearnable && (
        <Button size="small" onClick={relearn}>
          Make it editable
        </Button>
      )}
    </Notice>
  );
}

function ModelStatus() {
  const { state, readingWords } = useSession();
  const { model, backlog } = state;
  const training = state.training || !!backlog || readingWords;
  return (
    <span class="grow" role="status" aria-label="Model">
      {(training || model) && (
        <span class="badge">
          <span class="dot" style={{ background: training ? "var(--warning)" : "var(--good)" }} />
          {training ? "Learning…" : "Model ready"}
        </span>
      )}
    </span>
  );
}

function History() {
  const { state, run } = useSession();
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      // A text field has an undo of its own.
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      if (event.target instanceof Element && event.target.matches("input:not([type]), input[type=text], textarea"))
        return;
      event.preventDefault();
      const command = event.shiftKey ? "redo" : "undo";
      if (state.history[command]) void run(command);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const label = (verb: string, what: string) => (what ? `${verb}: ${what}` : verb);
  return (
    <>
      <IconButton
        icon={Undo2}
        size="small"
        label={label("Undo", state.history.undo)}
        disabled={!state.history.undo}
        onClick={() => run("undo")}
      />
      <IconButton
        icon={Redo2}
        size="small"
        label={label("Redo", state.history.redo)}
        disabled={!state.history.redo}
        onClick={() => run("redo")}
      />
    </>
  );
}

function NewActivity() {
  const { engine, state, prepareWords } = useSession();
  const [name, setName] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    // The field clears at once, so that the next name can be typed, and gets this one back if it is refused.
    setName("");
    void attempt(
      engine.send("addActivity", { name }).catch((error) => {
        setName((typed) => typed || name);
        throw error;
      }),
    );
  };
  return (
    <form class="inline-field" onSubmit={submit}>
      <Plus aria-hidden />
      <input
        aria-label="New activity"
        placeholder={state.project.words ? "Type any activity to recognise" : "Add an activity"}
        dir="auto"
        onFocus={prepareWords}
        onKeyDown={prepareWords}
        required
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      {name && (
        <Button kind="soft" size="small" type="submit">
          Add
        </Button>
      )}
    </form>
  );
}
