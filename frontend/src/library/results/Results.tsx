import { useSignal } from "@preact/signals";
import { ChartColumn } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { ActivityName, count, Empty, Loaded, Loading, Notice, percent, Segmented, useLoad } from "../../ui";
import { colourOf, useActivities } from "../activities/book";
import { Legend, singledOut } from "../activities/Legend";
import { categoryOf, fullName, leafOf } from "../activities/names";
import { call } from "../api";
import { changes } from "../edits";
import { owners, PeriodFields, periodInRoute } from "../Period";
import { amend, textIn } from "../route";
import { briefStyle, dateName, minutes } from "../time";
import type { Budget, Period } from "../types";
import { ExportCard } from "./ExportCard";
import { unitFor } from "./unit";
import "./results.css";

const units = [
  { value: "days", label: "By day" },
  { value: "weeks", label: "By week" },
];

export function Results() {
  const period = periodInRoute();
  const unit = textIn("by") === "weeks" ? "weeks" : "days";
  useActivities(period.owner);
  const results = useLoad(() => call("results", period), [period, changes.value]);
  // Each call renews the proposals of some more days.
  useEffect(() => void (results.value?.stale && results.reload()), [results.value, results.reload]);
  return (
    <>
      <div class="row spread filters">
        <div class="stack tight">
          <h1>Results</h1>
          <p class="muted">Where the time went. Dark and covered time counts as wear, never as an activity.</p>
        </div>
        <div class="row filters">
          <Segmented label="Unit" value={unit} options={units} onChange={(by) => amend({ by })} />
          <PeriodFields />
        </div>
      </div>
      {results.value?.stale && (
        <Notice>Proposals are catching up with the latest labels, so these figures may still change.</Notice>
      )}
      <Loaded load={results}>
        {(results) =>
          results.days.length > 0 ? (
            <>
              <Summary budgets={results[unit]} weekly={unit === "weeks"} />
              <div class="minutes-and-export">
                <Table budgets={results[unit]} weekly={unit === "weeks"} />
                <ExportCard period={period} />
              </div>
            </>
          ) : (
            <NoResults period={period} />
          )
        }
      </Loaded>
    </>
  );
}

function NoResults({ period }: { period: Period }) {
  if (owners.value?.size === 0) {
    return (
      <Empty
        icon={ChartColumn}
        title="No days yet"
        text="Import some footage, or ask someone to share a day with you."
      />
    );
  }
  // Without dates there are days to show, and they are on their way.
  if (!owners.value || !(period.from || period.to)) return <Loading label="Loading" />;
  return <Empty icon={ChartColumn} title="No days in this period" text="Widen the dates." />;
}

interface Props {
  budgets: Budget[];
  weekly: boolean;
}

const sum = <T,>(items: T[], of: (item: T) => number) => items.reduce((total, item) => total + of(item), 0);

const namesIn = (budgets: Budget[]) =>
  [...new Set(budgets.flatMap(({ activities }) => activities.map(({ activity }) => activity)))].sort();

function Summary({ budgets, weekly }: Props) {
  // Observable Plot is several times the size of the rest of the Library, so only this view loads it.
  const plots = useLoad(() => import("./Plots"));
  const chosen = useSignal("");
  const all = useSignal(false);
  const [days, wear] = [sum(budgets, ({ days }) => days), sum(budgets, ({ wear }) => wear)];
  const amounts = budgets.flatMap(({ activities }) => activities);
  const figures = {
    [`Worn in ${count(days, "day")}`]: minutes(wear),
    "Worn per day": minutes(wear / days),
    Labelled: percent(sum(amounts, ({ labelled }) => labelled) / wear),
    Proposed: percent(sum(amounts, ({ proposed }) => proposed) / wear),
    Unlabelled: percent(sum(budgets, ({ unlabelled }) => unlabelled) / wear),
  };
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
      <Legend budgets={budgets} chosen={chosen} all={all} />
      <Loaded load={plots}>
        {({ Plots }) => <Plots budgets={budgets} weekly={weekly} all={all.value} only={singledOut(budgets, chosen)} />}
      </Loaded>
    </section>
  );
}

/** Formats a figure for the table. A little must not look like none. */
function figure(value: number): string {
  if (value === 0) return "–";
  return value < 0.05 ? "< 0.1" : value.toFixed(value < 10 ? 1 : 0);
}

function Table({ budgets, weekly }: Props) {
  const names = namesIn(budgets);
  const dateStyle = briefStyle(budgets);
  // Time budgets are reported in minutes, however long the days.
  const unit = unitFor(Math.min(60, Math.max(...budgets.map(({ wear }) => wear))));
  const cell = (minutes: number) => figure(minutes / unit.minutes);
  return (
    <section class="card stack">
      <h2>{unit.label}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard's focus. */}
      <section class="budgets" aria-label={`${unit.label} per activity`} tabIndex={0}>
        <table class="table figures">
          <thead>
            <tr>
              <th>{weekly ? "Week from" : "Day"}</th>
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
            {budgets.map(({ date, wear, activities, unlabelled, dark, covered }) => (
              <tr key={date}>
                <th scope="row">{dateName(date, dateStyle)}</th>
                <td>{cell(wear)}</td>
                {names.map((name) => {
                  const amount = activities.find(({ activity }) => activity === name);
                  return <td key={name}>{cell(amount ? amount.labelled + amount.proposed : 0)}</td>;
                })}
                <td>{cell(unlabelled)}</td>
                <td>{cell(dark + covered)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p class="small muted">An activity's time includes its proposals. The export of minutes gives them apart.</p>
    </section>
  );
}
