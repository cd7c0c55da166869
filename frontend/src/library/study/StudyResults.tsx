import { ChartColumn } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { count, Empty, Field, Loaded, Notice, Segmented, toastError, useLoad } from "../../ui";
import { useActivities } from "../activities/book";
import { call } from "../api";
import { Charts } from "../results/Charts";
import { ExportCard } from "../results/ExportCard";
import { type Row, Table } from "../results/Table";
import { amend, numberIn, textIn } from "../route";
import { dateName, minutes } from "../time";
import type { Study, WearerResults } from "../types";
import { LevelField } from "./LevelField";
import { loadStudies, place } from "./place";

const units = [
  { value: "days", label: "Each day" },
  { value: "wearers", label: "Means" },
];

export function StudyResults() {
  const [{ study }, level] = [place.value, numberIn("level")];
  useActivities(0);
  const results = useLoad(() => call("study-results", level), [level, study?.validWear, study?.wearers]);
  // Each call renews the proposals of some more days.
  useEffect(() => void (results.value?.stale && results.reload()), [results.value, results.reload]);
  if (!study) return null;
  const unit = textIn("by") === "wearers" ? "wearers" : "days";
  return (
    <>
      <div class="row spread filters">
        <div class="stack tight">
          <h1>Results</h1>
          <p class="muted">Minutes by wearer, day and activity. Means are over each wearer's valid days.</p>
        </div>
        <div class="row filters">
          <Segmented label="Rows" value={unit} options={units} onChange={(by) => amend({ by })} />
          <LevelField />
          <ValidWear study={study} />
        </div>
      </div>
      {results.value?.stale && (
        <Notice>Proposals are catching up with the latest labels, so the model's minutes may still change.</Notice>
      )}
      <Loaded load={results}>
        {({ wearers }) =>
          wearers.length > 0 ? (
            <>
              <Summary wearers={wearers} />
              <div class="minutes-and-export">
                <Table heads={["Wearer", unit === "days" ? "Day" : "Valid days"]} rows={rowsOf(wearers, unit)} apart />
                <ExportCard what={{ wholeStudy: true, level }} />
              </div>
            </>
          ) : (
            <Empty
              icon={ChartColumn}
              title="No days yet"
              text="Import some footage, and have it released if need be."
            />
          )
        }
      </Loaded>
    </>
  );
}

function rowsOf(wearers: WearerResults[], unit: "days" | "wearers"): Row[] {
  if (unit === "wearers")
    return wearers.map(({ code, days, mean }) => ({ heads: [code, `${mean.days} of ${days.length}`], budget: mean }));
  return wearers.flatMap(({ code, days }) =>
    days.map((day) => ({
      heads: [code, dateName(day.date, "medium")],
      budget: day,
      remark: day.valid ? "" : "Not valid",
    })),
  );
}

function ValidWear({ study }: { study: Study }) {
  const set = (field: HTMLInputElement) =>
    field.reportValidity() &&
    call("set-rules", { ...study, validWear: field.valueAsNumber || 0 }).then(loadStudies, toastError);
  return (
    <Field label="Minutes worn on a valid day">
      <input
        type="number"
        min={0}
        max={1440}
        step="any"
        defaultValue={study.validWear}
        onChange={({ currentTarget }) => set(currentTarget)}
      />
    </Field>
  );
}

function Summary({ wearers }: { wearers: WearerResults[] }) {
  const days = wearers.flatMap(({ days }) => days);
  const valid = days.filter(({ valid }) => valid);
  const total = (source: "labelled" | "proposed") =>
    minutes(valid.flatMap(({ activities }) => activities).reduce((sum, amount) => sum + amount[source], 0));
  const figures = {
    Wearers: wearers.length,
    "Valid days": `${valid.length} of ${count(days.length, "day")}`,
    "Labelled by people": total("labelled"),
    "Only proposed": total("proposed"),
  };
  const means = wearers.filter(({ mean }) => mean.days > 0).map(({ code, mean }) => ({ ...mean, date: code }));
  return <Charts figures={figures} budgets={means} each="Each wearer's mean day" nameOf={(code) => code} averaged />;
}
