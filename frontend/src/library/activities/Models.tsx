import { Download, FileUp, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { count, FileButton, IconButton, Loaded, percent, toastError, useLoad } from "../../ui";
import { addressOf, call, send } from "../api";
import { changes } from "../edits";
import { indexing, loadIndexing } from "../indexing/state";
import { within } from "../route";
import type { Kind, Model } from "../types";
import { everyday } from "./book";

/** What a model of each kind learns from, and what it proposes for. */
const roles: Record<Kind, { title: string; use: string }> = {
  photos: { title: "Learnt from your photos", use: "Proposes for photos" },
  video: { title: "Learnt from your video", use: "Proposes for video" },
  words: { title: "Learnt from your words and labels", use: "Proposes for photos and video" },
};

export function Models() {
  // Learning finds out whether any words wait for the text network.
  const models = useLoad(() => call("models").finally(loadIndexing), [changes.value]);
  const remove = (model: Model) => call("remove-model", model.id).then(models.reload, toastError);
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>Models</h2>
        <FileButton
          icon={FileUp}
          onFiles={([file]) => file && send("import-model", file).then(models.reload, toastError)}
        >
          Use a model file
        </FileButton>
      </div>
      <Loaded load={models}>
        {(models) => (
          <ul class="stack">
            {models.map((model) => (
              <li key={model.id} class="inset stack tight">
                <div class="row tight">
                  <h3 class="grow">
                    {model.imported
                      ? model.name
                      : roles[model.kind].title.replace("your", within.value ? "the study's" : "your")}
                  </h3>
                  <span class="badge">{model.inUse ? roles[model.kind].use : "Set aside"}</span>
                  {model.imported && (
                    <IconButton
                      icon={Trash2}
                      size="small"
                      label={`Remove ${model.name}`}
                      onClick={() => remove(model)}
                    />
                  )}
                </div>
                {!model.imported && <Score model={model} />}
                <div class="row spread">
                  <span class="small muted">
                    {count(model.activities.length, "activity", "activities")}
                    {model.examples > 0 && ` · ${count(model.examples, "example")} · ${count(model.days, "day")}`}
                    {model.wearers && ` · ${count(model.wearers, "wearer")}`}
                    {model.alongTime && " · along time"}
                    {model.examples === 0 && !model.imported && " · words alone"}
                  </span>
                  <a class="button" data-kind="plain" data-size="small" href={addressOf.model(model.id)} download>
                    <Download aria-hidden /> Download
                  </a>
                </div>
              </li>
            ))}
            {models.length === 0 && (
              <li class="muted">Label two activities in any day, and a model learns to tell them apart.</li>
            )}
          </ul>
        )}
      </Loaded>
      <p class="small muted">
        The same file works in the Studio and with <code>egolens classify</code>. It holds no pictures and no names.
      </p>
    </section>
  );
}

function Score({ model }: { model: Model }) {
  if (model.accuracy === null)
    return (
      <p class="muted">
        Label two activities {within.value ? "for each of two wearers" : "on each of two days"}, to see how well it does
        on unseen ones.
      </p>
    );
  return (
    <p>
      <strong class="figure">{percent(model.accuracy)}</strong> right on {within.value ? "wearers" : "days"} held out
      from its training
    </p>
  );
}

/** How long, in milliseconds, labelling must pause before the score is renewed. Scoring would slow the proposals. */
const pause = 3000;

/** The held-out-day score in one line. It loads again when `version` changes. */
export function ScoreLine({ kind, version }: { kind?: Kind; version?: number }) {
  const { value: models, reload } = useLoad(() => call("models"));
  const inUse = models?.filter((model) => model.inUse) ?? [];
  const model = inUse.find((model) => model.kind === kind) ?? inUse.find((model) => !kind || model.kind === "words");
  const wait = model ? pause : 0;
  useEffect(() => {
    const timer = version ? setTimeout(reload, wait) : undefined;
    return () => clearTimeout(timer);
  }, [version, reload, wait]);
  if (!models) return null;
  let text = "Label an event, and those like it are proposed.";
  if (everyday.value.length > 0 && indexing.value?.done)
    text = "Proposals are a first guess. Each label improves them.";
  if (model?.imported) text = `Proposals come from ${model.name}.`;
  else if (model?.accuracy === null) text = "Label two activities on each of two days to get a held-out score.";
  else if (model) text = `On held-out days it picks the right activity ${percent(model.accuracy ?? 0)} of the time.`;
  return <p class="small muted">{text}</p>;
}
