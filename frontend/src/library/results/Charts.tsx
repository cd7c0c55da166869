import { useSignal } from "@preact/signals";
import { Loaded, useLoad } from "../../ui";
import { Legend, singledOut } from "../activities/Legend";
import type { Budget } from "../types";
import "./results.css";

export interface Bars {
  /** One for each bar, whose key is its date. */
  budgets: Budget[];
  /** The title of the bars, and the name of each by its key. */
  each: string;
  nameOf: (key: string) => string;
  /** Gives each activity's mean over the bars, and not its sum. */
  averaged?: boolean;
}

/** Some headline figures, and the plots of some budgets. */
export function Charts({ figures, ...bars }: Bars & { figures: Record<string, string | number> }) {
  // Observable Plot is several times the size of the rest of the Library, so only this view loads it.
  const plots = useLoad(() => import("./Plots"));
  const chosen = useSignal("");
  const all = useSignal(false);
  const { budgets, averaged } = bars;
  return (
    <section class="card stack loose" aria-label="Summary">
      <dl class="figures-row">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class="figure">{figure}</dd>
          </div>
        ))}
      </dl>
      {budgets.length > 0 && (
        <>
          <Legend budgets={budgets} chosen={chosen} all={all} averaged={averaged} />
          <Loaded load={plots}>
            {({ Plots }) => <Plots {...bars} all={all.value} only={singledOut(budgets, chosen)} />}
          </Loaded>
        </>
      )}
    </section>
  );
}
