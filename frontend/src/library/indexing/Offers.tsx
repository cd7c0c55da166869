import { Sparkles } from "lucide-preact";
import { Button, hasWeights, needWeights, percent, WeightsPrompt, weights } from "../../ui";
import { indexing } from "./state";

/** Offers the picture network, once there is footage that it could name. */
export function PictureOffer() {
  if (!indexing.value?.total) return null;
  return (
    <WeightsPrompt tower="picture">
      Have your days named before you label anything: walking, driving, cooking and other everyday activities.
    </WeightsPrompt>
  );
}

/** Offers the text network, once an activity has words that only it can read. */
export function TextOffer() {
  if (!indexing.value?.unread) return null;
  return (
    <WeightsPrompt tower="text">
      Have your own activities recognised by their names and descriptions. Until then they are learnt from your labels
      alone.
    </WeightsPrompt>
  );
}

/** The same two offers as one small button, which opens the download's dialog. */
export function ShortOffer() {
  const { total, unread } = indexing.value ?? {};
  const tower = hasWeights("picture") ? "text" : "picture";
  const download = weights.value?.[tower];
  if (!total || !download || ["ready", "off"].includes(download.state) || (tower === "text" && !unread)) return null;
  const offer = tower === "picture" ? "Name my days for me" : "Recognise my activities by name";
  return (
    <Button class="indexing-offer figures" kind="soft" size="small" icon={Sparkles} onClick={() => needWeights(tower)}>
      {download.state === "downloading" ? `Downloading: ${percent(download.done / download.total)}` : offer}
    </Button>
  );
}
