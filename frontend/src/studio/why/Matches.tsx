import type { Match } from "../../engine/types";
import { Bars } from "../../ui";
import { useSession } from "../context";

/** The words of an activity, and of its closest rivals, each under its score. */
export function Matches({ matches: [explained, ...others] }: { matches: Match[] }) {
  if (!explained) return null;
  return (
    <section class="stack why-words" aria-label="Words">
      <h3>Its words, the closest to the picture first</h3>
      <Words match={explained} />
      {others.length > 0 && <h3>The likeliest others</h3>}
      {others.map((match) => (
        <Words key={match.label} match={{ ...match, descriptions: match.descriptions.slice(0, 1) }} />
      ))}
    </section>
  );
}

function Words({ match: { label, score, descriptions } }: { match: Match }) {
  const { state, colour, nameOf } = useSession();
  const taught = state.project.takes.some(({ activity }) => nameOf(activity) === label);
  const note = taught ? "Your takes count too." : descriptions.length === 0 && "Only its name is known here.";
  return (
    <div class="stack tight">
      <Bars label={label} bars={[{ label, colour: colour(label), share: score, strong: true }]} />
      <ol class="small muted why-descriptions">
        {descriptions.map((text) => (
          <li key={text}>
            <q dir="auto">{text}</q>
          </li>
        ))}
        {note && <li>{note}</li>}
      </ol>
    </div>
  );
}
