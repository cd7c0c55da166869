import { signal } from "@preact/signals";
import { Download as DownloadIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../Button";
import { Dialog } from "../Dialog";
import { sentence } from "../format";
import { Notice } from "../Notice";
import { Progress } from "../Progress";
import { toastError } from "../toast";
import { hasWeights, refresh, startDownload, stopDownload, type Tower, weights } from "./state";

const purposes: Record<Tower, { title: string; text: string }> = {
  picture: {
    title: "The network for pictures",
    text: "Recognising everyday activities needs SigLIP 2's network for pictures.",
  },
  text: {
    title: "The network for words",
    text: "Understanding words of your own needs SigLIP 2's network for text.",
  },
};

const size = (bytes: number) => (bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(2)} GB`);

/** What a tower's download needs of the user: a text, and the button that goes with it. */
function offer(tower: Tower, reason: ComponentChildren, inDialog: boolean) {
  const now = weights.value;
  if (!now || hasWeights(tower)) return undefined;
  const { state, done, total, problem } = now[tower];
  const buttonSize = inDialog ? "medium" : "small";
  if (state === "off") return { text: <p>This egolens was started with --no-words, so it does without SigLIP 2.</p> };
  if (state === "downloading") {
    return {
      text: (
        <>
          <p class="figures">
            Downloading the network for {tower === "text" ? "words" : "pictures"}: {size(done)} of {size(total)}. It
            goes on if you close this page.
          </p>
          <Progress label="Download" value={done / total} />
        </>
      ),
      button: now.mayDownload && (
        <Button size={buttonSize} onClick={() => stopDownload(tower).catch(toastError)}>
          Stop download
        </Button>
      ),
    };
  }
  const next = now.mayDownload
    ? "It comes from Hugging Face, once. Your pictures and words are not sent there."
    : "Ask whoever runs this egolens to download it.";
  return {
    failed: state === "failed",
    text: (
      <>
        <p>{problem ? "The download did not finish. What has arrived is kept." : reason}</p>
        <p class="muted">{problem ? sentence(problem.charAt(0).toUpperCase() + problem.slice(1)) : next}</p>
      </>
    ),
    button: now.mayDownload && (
      <Button
        kind={inDialog ? "primary" : "plain"}
        size={buttonSize}
        icon={DownloadIcon}
        onClick={() => startDownload(tower).catch(toastError)}
      >
        {done > 0 ? `Download the other ${size(total - done)}` : `Download ${size(total)}`}
      </Button>
    ),
  };
}

/** Offers a tower's download in the page, and shows its progress. The children say what it is for. */
export function WeightsPrompt({ tower, children }: { tower: Tower; children?: ComponentChildren }) {
  const shown = offer(tower, children ?? purposes[tower].text, false);
  if (!shown || weights.value?.[tower].state === "off") return null;
  return (
    <Notice kind={shown.failed ? "error" : "info"}>
      <div class="weights-text grow">{shown.text}</div>
      {shown.button}
    </Notice>
  );
}

const asked = signal<{ tower: Tower; answer: (ready: boolean) => void }>();

/**
 * Resolves to true once the server has a tower, and until then offers its download in a dialog. It resolves to false
 * if that is closed. Where the server does not say, it resolves to true, and the work itself reports what is wrong.
 */
export async function needWeights(tower: Tower): Promise<boolean> {
  await refresh();
  if (!weights.peek() || hasWeights(tower)) return true;
  asked.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (ready: boolean) => {
      asked.value = undefined;
      resolve(ready);
    };
    asked.value = { tower, answer };
  });
}

export function WeightsQuestion() {
  const question = asked.value;
  const ready = question !== undefined && hasWeights(question.tower);
  useEffect(() => {
    if (ready) question.answer(true);
  }, [ready, question]);
  const shown = question && offer(question.tower, purposes[question.tower].text, true);
  if (!question || !shown) return null;
  const close = () => question.answer(false);
  return (
    <Dialog
      title={purposes[question.tower].title}
      onClose={close}
      actions={
        <>
          <Button onClick={close}>
            {weights.value?.[question.tower].state === "downloading" ? "Hide" : "Not now"}
          </Button>
          {shown.button}
        </>
      }
    >
      <div class="weights-text" role={shown.failed ? "alert" : undefined}>
        {shown.text}
      </div>
    </Dialog>
  );
}
