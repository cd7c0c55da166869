import { ChartColumn } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { count, Empty, Loaded, Loading, Notice, percent, Segmented, useLoad } from "../../ui";
import { useActivities } from "../activities/book";
import { call } from "../api";
import { changes } from "../edits";
import { owners, PeriodFields, periodInRoute } from "../Period";
import { amend, textIn } from "../route";
import { briefStyle, dateName, minutes } from "../time";
import type { Budget, Period } from "../types";
import { Charts } from "./Charts";
import { ExportCard } from "./ExportCard";
import { type Row, Table } from "./Table";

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
                <Table heads={[unit === "weeks" ? "Week from" : "Day"]} rows={rowsOf(results[unit])} />
                <ExportCard what={period} />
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

function Summary({ budgets, weekly }: Props) {
  const [days, wear] = [sum(budgets, ({ days }) => days), sum(budgets, ({ wear }) => wear)];
  const amounts = budgets.flatMap(({ activities }) => activities);
  const figures = {
    [`Worn in ${count(days, "day")}`]: minutes(wear),
    "Worn per day": minutes(wear / days),
    Labelled: percent(sum(amounts, ({ labelled }) => labelled) / wear),
    Proposed: percent(sum(amounts, ({ proposed }) => proposed) / wear),
    Unlabelled: percent(sum(budgets, ({ unlabelled }) => unlabelled) / wear),
  };
  const style = briefStyle(budgets);
  return (
    <Charts
      figures={figures}
      budgets={budgets}
      each={weekly ? "Each week" : "Each day"}
      nameOf={(date) => dateName(date, style)}
    />
  );
}

function rowsOf(budgets: Budget[]): Row[] {
  const style = briefStyle(budgets);
  return budgets.map((budget) => ({ heads: [dateName(budget.date, style)], budget }));
}
