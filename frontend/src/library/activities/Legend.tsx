import type { Signal } from "@preact/signals";
import { ActivityName, Button } from "../../ui";
import { minutes } from "../time";
import type { Budget } from "../types";
import { colourOf, shortName } from "./book";
import "./legend.css";

/** How many activities are listed until the user asks for all. */
export const mostListed = 10;

/** The colours of time that has no activity. */
export const plainColours = { unlabelled: "var(--line-strong)", unseen: "light-dark(#35333f, #050507)" };

/** Lists the activities of some days with their minutes, the longest first. Averaged gives their means. */
export function totalsOf(budgets: Budget[], averaged = false): [activity: string, minutes: number][] {
  const totals = new Map<string, number>();
  for (const { activity, labelled, proposed } of budgets.flatMap(({ activities }) => activities)) {
    totals.set(activity, (totals.get(activity) ?? 0) + (labelled + proposed) / (averaged ? budgets.length : 1));
  }
  return [...totals].sort(([, a], [, b]) => b - a);
}

interface Props {
  budgets: Budget[];
  /** The activity that the user has singled out by pressing it, or "". */
  chosen: Signal<string>;
  /** Whether the user has asked for all activities. */
  all: Signal<boolean>;
  averaged?: boolean;
}

/** The key to a chart of some days. */
export function Legend({ budgets, chosen, all, averaged }: Props) {
  const totals = totalsOf(budgets, averaged);
  const listed = totals.filter(([name], index) => all.value || index < mostListed || name === chosen.value);
  return (
    <ul class="legend small" aria-label="Legend">
      {listed.map(([name, total]) => (
        <li key={name}>
          <button
            type="button"
            aria-pressed={name === chosen.value}
            onClick={() => (chosen.value = name === chosen.value ? "" : name)}
          >
            <ActivityName name={shortName(name)} colour={colourOf(name)} />
            <span class="muted figures">{minutes(total)}</span>
          </button>
        </li>
      ))}
      {totals.length > mostListed && (
        <li>
          <Button kind="quiet" size="small" onClick={() => (all.value = !all.value)}>
            {all.value ? "Show fewer" : `Show all ${totals.length}`}
          </Button>
        </li>
      )}
      {budgets.some(({ unlabelled }) => unlabelled > 0) && (
        <li class="legend-plain">
          <ActivityName name="Unlabelled" colour={plainColours.unlabelled} />
        </li>
      )}
      {budgets.some(({ dark, covered }) => dark + covered > 0) && (
        <li class="legend-plain">
          <ActivityName name="Dark or covered" colour={plainColours.unseen} />
        </li>
      )}
      {budgets.some(({ activities }) => activities.some(({ proposed }) => proposed > 0)) && (
        <li class="legend-plain legend-proposed">Striped: only proposed</li>
      )}
    </ul>
  );
}

/** Returns the activity that is singled out, or "" if none is or these days do not have it. */
export function singledOut(budgets: Budget[], chosen: Signal<string>): string {
  const has = budgets.some(({ activities }) => activities.some(({ activity }) => activity === chosen.value));
  return has ? chosen.value : "";
}
