import { ActivityName } from "../../ui";
import { colourOf } from "../activities/book";
import { categoryOf, fullName, leafOf } from "../activities/names";
import type { Budget } from "../types";
import { unitFor } from "./unit";

export interface Row {
  /** The cells that name it. */
  heads: string[];
  budget: Budget;
  remark?: string;
}

interface Props {
  heads: string[];
  rows: Row[];
  /** Shows people's and the model's minutes apart. */
  apart?: boolean;
}

/** Formats a figure for the table. A little must not look like none. */
function figure(value: number): string {
  if (value === 0) return "–";
  return value < 0.05 ? "< 0.1" : value.toFixed(value < 10 ? 1 : 0);
}

/** The time of each activity in some budgets. */
export function Table({ heads, rows, apart }: Props) {
  const names = [...new Set(rows.flatMap(({ budget }) => budget.activities.map(({ activity }) => activity)))].sort();
  // Time budgets are reported in minutes, however long the days.
  const unit = unitFor(Math.min(60, Math.max(...rows.map(({ budget }) => budget.wear))));
  const cell = (minutes: number) => figure(minutes / unit.minutes);
  return (
    <section class="card stack">
      <h2>{unit.label}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard's focus. */}
      <section class="budgets" aria-label={`${unit.label} per activity`} tabIndex={0}>
        <table class="table figures">
          <thead>
            <tr>
              {heads.map((head) => (
                <th key={head} class="head">
                  {head}
                </th>
              ))}
              <th>Worn</th>
              {names.map((name) => (
                <th key={name} title={fullName(name)}>
                  {categoryOf(name) && <span class="category truncate">{fullName(categoryOf(name))} › </span>}
                  <ActivityName name={leafOf(name)} colour={colourOf(name)} />
                </th>
              ))}
              <th>Unlabelled</th>
              <th>Dark or covered</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ heads, remark, budget: { wear, activities, unlabelled, dark, covered } }) => (
              <tr key={heads.join()}>
                {heads.map((head, index) => (
                  <th key={index} scope="row" class="head">
                    {head} {index === heads.length - 1 && remark && <span class="badge">{remark}</span>}
                  </th>
                ))}
                <td>{cell(wear)}</td>
                {names.map((name) => {
                  const { labelled = 0, proposed = 0 } = activities.find(({ activity }) => activity === name) ?? {};
                  return (
                    <td key={name}>
                      {apart && proposed > 0 && labelled === 0 ? 0 : cell(apart ? labelled : labelled + proposed)}
                      {apart && proposed > 0 && <span class="muted"> + {cell(proposed)}</span>}
                    </td>
                  );
                })}
                <td>{cell(unlabelled)}</td>
                <td>{cell(dark + covered)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p class="small muted">
        {apart
          ? "People's labels come first. The time that only the model has proposed follows the plus sign."
          : "An activity's time includes its proposals. The export of minutes gives them apart."}
      </p>
    </section>
  );
}
