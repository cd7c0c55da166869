import { Button, Dialog, Loaded, percent, useLoad } from "../../ui";
import { Label } from "../activities/Label";
import { call } from "../api";
import { minutes, wallSpan } from "../time";
import type { Span } from "../types";
import type { PanelProps } from "./panel";

/** How far each blind coder agrees with the day's labels, and where not. */
export function Compare({ desk, view, onClose }: PanelProps) {
  const comparisons = useLoad(() => call("compare", desk.sheet.day));
  const show = (span: Span) => {
    desk.cursor.go(span.start);
    desk.cursor.choose(span);
    onClose();
  };
  return (
    <Dialog title="Agreement between coders" wide onClose={onClose}>
      <Loaded load={comparisons}>
        {(comparisons) =>
          comparisons.map(({ coder, kappa, both, agreed, differences }) => (
            <section key={coder} class="stack">
              <h3>You and {coder}</h3>
              <dl class="figures-row">
                <div>
                  <dt>Cohen's kappa</dt>
                  <dd class="figure">{kappa?.toFixed(2) ?? "–"}</dd>
                </div>
                <div>
                  <dt>Labelled alike</dt>
                  <dd class="figure">{both ? percent(agreed / both) : "–"}</dd>
                </div>
                <div>
                  <dt>Labelled by both</dt>
                  <dd class="figure">{minutes(both)}</dd>
                </div>
              </dl>
              {kappa === null && (
                <p class="muted">Kappa needs time that you both labelled, with more than one activity.</p>
              )}
              {differences.length > 0 && (
                <table class="table differences">
                  <thead>
                    <tr>
                      <th>Where you differ</th>
                      <th>You</th>
                      <th>{coder}</th>
                    </tr>
                  </thead>
                  <tbody>
                    {differences.map(({ first, second, ...span }) => (
                      <tr key={span.start}>
                        <td>
                          <Button size="small" kind="soft" class="figures" onClick={() => show(span)}>
                            {wallSpan(span, view.zone)}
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
            </section>
          ))
        }
      </Loaded>
    </Dialog>
  );
}
