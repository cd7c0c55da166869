import "./words.css";
import { TextCursorInput } from "lucide-preact";
import type { Activity } from "../../engine/types";
import { count, hasWeights, Notice, sentence, WeightsPrompt } from "../../ui";
import { useSession } from "../context";
import { setWords } from "./actions";

/** Turns words on and off. */
export function WordsSwitch() {
  const session = useSession();
  const { project, job, recording, model } = session.state;
  return (
    <label class="inline-field words-switch">
      <TextCursorInput aria-hidden />
      <span class="grow">Recognise from words</span>
      <input
        type="checkbox"
        role="switch"
        aria-checked={project.words}
        checked={project.words}
        disabled={!!job || !!recording || model?.origin === "imported"}
        onClick={(event) => {
          // It moves once the project has changed, which the user may yet decline.
          event.preventDefault();
          void setWords(session, !project.words);
        }}
      />
    </label>
  );
}

/** Says what an activity of a project with words is recognised from. */
export function Basis({ activity, takes }: { activity: Activity; takes: number }) {
  const { state, readingWords } = useSession();
  const { project, phrases, model } = state;
  const counted = count(takes, "take");
  const alone = <span class="badge words-alone">Words alone</span>;
  if (activity.retired) return <>{counted}</>;
  // Such a model does not follow the project.
  if (model && model.origin !== "trained") {
    if (takes > 0) return <>{counted}</>;
    if (model.wordsAlone.includes(activity.name)) return alone;
    return <>{model.labels.includes(activity.name) ? "Taught with other takes" : "Not in this model"}</>;
  }
  if (!project.unread.includes(activity.id)) return takes > 0 ? <>Words and {counted}</> : alone;
  if (readingWords) return <>Reading the words…</>;
  return <>{takes > 0 || !phrases ? counted : "Words not read yet"}</>;
}

/** Asks for the text tower while some activity has nothing else to rest on, or says why its words were refused. */
export function UnreadWords() {
  const { project, phrases } = useSession().state;
  if (phrases?.problem) {
    return <Notice kind="warning">{sentence(phrases.problem)} Your words are saved, and will be tried again.</Notice>;
  }
  const bare = project.unread.some((id) => !project.takes.some(({ activity }) => activity === id));
  if (!phrases?.needsDownload || !bare || hasWeights("text")) return null;
  return (
    <WeightsPrompt tower="text">
      To understand words of your own, egolens needs one more download. Without it, record a take instead.
    </WeightsPrompt>
  );
}
