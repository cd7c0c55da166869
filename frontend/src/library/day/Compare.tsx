import { Button, count, Dialog, Loaded, percent, useLoad } from "../../ui";
import { Label } from "../activities/Label";
import { call } from "../api";
import { minutes, wallSpan } from "../time";
import type { Comparison, Span } from "../types";
import type { PanelProps } from "./panel";

const mostDifferences = 500;

/** How far each blind coder agrees with the day's labels, and where not. */
export function Compare({ editor, view, onClose }: PanelProps) {
  const comparisons = useLoad(() => call("compare", editor.data.day));
  const first = editor.isOwn ? "You" : view.ownerName;
  const show = (span: Span) => {
    editor.cursor.go(span.start);
    editor.cursor.choose(span);
    onClose();
  };
  return (
    <Dialog title="Agreement between coders" wide onClose={onClose}>
      <Loaded load={comparisons}>
        {(comparisons) =>
          comparisons.map((comparison) => (
            <section key={comparison.id} class="stack">
              <h3>
                {first} and {comparison.coder}
              </h3>
              {comparison.started ? (
                <Agreement comparison={comparison} first={first} zone={view.zone} onShow={show} />
              ) : (
                <p class="muted">
                  {comparison.coder} has not labelled anything yet. Kappa and the differences will be here once they
                  have.
                </p>
              )}
            </section>
          ))
        }
      </Loaded>
    </Dialog>
  );
}

interface Props {
  comparison: Comparison;
  /** What to call the person whose labels the coder's are set against. */
  first: string;
  zone: string;
  onShow: (span: Span) => void;
}

function Agreement({ comparison, first, zone, onShow }: Props) {
  const { coder, kappa, interval, both, agreed, differences } = comparison;
  return (
    <>
      <dl class="figures-row">
        <div>
          <dt>Cohen's kappa</dt>
          <dd class="figure">{kappa?.toFixed(2) ?? "–"}</dd>
        </div>
        {interval && (
          <div>
            <dt>Its 95% interval</dt>
            <dd class="figure">{interval.map((end) => end.toFixed(2)).join(" to ")}</dd>
          </div>
        )}
        <div>
          <dt>Labelled alike</dt>
          <dd class="figure">{both ? percent(agreed / both) : "–"}</dd>
        </div>
        <div>
          <dt>Labelled by both</dt>
          <dd class="figure">{minutes(both)}</dd>
        </div>
      </dl>
      {kappa === null && <p class="muted">Kappa needs time that both have labelled, with more than one activity.</p>}
      {differences.length > 0 && (
        <table class="table differences">
          <thead>
            <tr>
              <th>Time of a difference</th>
              <th>{first}</th>
              <th>{coder}</th>
            </tr>
          </thead>
          <tbody>
            {differences.slice(0, mostDifferences).map(({ first, second, ...span }) => (
              <tr key={span.start}>
                <td>
                  <Button size="small" kind="soft" class="figures" onClick={() => onShow(span)}>
                    {wallSpan(span, zone)}
                  </Button>
                </td>
                <td>
                  <Label event={{ ...span, view: "clear", activity: first }} />
                </td>
                <td>
                  <Label event={{ ...span, view: "clear", activity: second }} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {differences.length > mostDifferences && (
        <p class="small muted">
          These are the first {mostDifferences} of {count(differences.length, "difference")}.
        </p>
      )}
    </>
  );
}
