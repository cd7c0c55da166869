import { hasWeights, Progress } from "../../ui";
import { ShortOffer } from "./Offers";
import { indexing, indexingGoesOn } from "./state";
import "./indexing.css";

/** Says in a few words how far indexing has come, for as long as it goes on. Until then it can offer what that needs. */
export function IndexingStatus({ offer }: { offer: boolean }) {
  if (!indexing.value || !indexingGoesOn()) return offer ? <ShortOffer /> : null;
  const { done, total, unnamed } = indexing.value;
  const pictures = done < total && hasWeights("picture");
  const figures = (n: number) => n.toLocaleString("en-GB");
  let text = "Reading your activities’ words";
  if (pictures && unnamed > 0) text = "Recognising activities";
  else if (pictures) text = `Indexed ${figures(done)} of ${figures(total)} pictures`;
  return (
    <div
      class="indexing small muted figures"
      title="Proposals come from a few pictures of each event first. They improve, and search finds more, as the rest are indexed."
    >
      {text}
      <Progress label="Indexing" value={pictures && unnamed === 0 ? done / total : undefined} />
    </div>
  );
}
