import { Download, GitCompareArrows } from "lucide-preact";
import { ActivityName, Button, count, Empty, Loaded, percent, toastError, useLoad } from "../../ui";
import { colourOf, useActivities } from "../activities/book";
import { fullName } from "../activities/names";
import { call } from "../api";
import { saveExport } from "../results/export";
import { amend, numberIn } from "../route";
import { dateName, minutes } from "../time";
import type { DayReliability, Pairing } from "../types";
import { LevelField } from "./LevelField";
import { codeOf, wearersDayHref } from "./place";
import { Settle } from "./Settle";

type Concord = Pick<DayReliability, "kappa" | "interval" | "both" | "agreed">;

const nameOf = ({ first, second }: Pairing) =>
  first ? `${first} and ${second || "the model"}` : "All pairs of coders";

const decimals = (kappa: number | null) => kappa?.toFixed(2).replace("-", "−") ?? "–";

export function Agreement() {
  useActivities(0);
  const level = numberIn("level");
  const pairings = useLoad(() => call("reliability", level), [level]);
  return (
    <>
      <div class="row spread filters">
        <div class="stack tight">
          <h1>Agreement</h1>
          <p class="muted">On the days that were coded blind, before any difference was settled.</p>
        </div>
        <LevelField />
      </div>
      <Settle />
      <Loaded load={pairings}>
        {(pairings) => {
          const chosen = pairings[numberIn("pair")] ?? pairings[0];
          return chosen ? (
            <>
              <Pairings pairings={pairings} chosen={chosen} />
              <div class="columns">
                <ByActivity pairing={chosen} />
                <ByDay pairing={chosen} />
              </div>
            </>
          ) : (
            <Empty
              icon={GitCompareArrows}
              title="Nothing to compare yet"
              text="Deal out some days to be coded twice. Kappa is here once their coders have finished them."
            />
          );
        }}
      </Loaded>
    </>
  );
}

function ConcordHeads() {
  return (
    <>
      <th>Kappa</th>
      <th>95% interval</th>
      <th>Alike</th>
      <th>Labelled by both</th>
    </>
  );
}

function ConcordCells({ kappa, interval, both, agreed }: Concord) {
  return (
    <>
      <td>
        <strong>{decimals(kappa)}</strong>
      </td>
      <td>{interval?.map(decimals).join(" to ") ?? "–"}</td>
      <td>{percent(agreed / both)}</td>
      <td>{minutes(both)}</td>
    </>
  );
}

function Pairings({ pairings, chosen }: { pairings: Pairing[]; chosen: Pairing }) {
  return (
    <section class="card stack scrolls">
      <div class="row spread">
        <h2>Over the study</h2>
        <Button
          size="small"
          icon={Download}
          onClick={() =>
            saveExport({ format: "csv", wholeStudy: true, blind: true, level: numberIn("level") }).catch(toastError)
          }
        >
          Each coder's labels
        </Button>
      </div>
      <table class="table figures" aria-label="Over the study">
        <thead>
          <tr>
            <th>Between</th>
            <ConcordHeads />
            <th>On</th>
          </tr>
        </thead>
        <tbody>
          {pairings.map((pairing, pair) => (
            <tr key={pair}>
              <th scope="row">
                <label class="check">
                  <input type="radio" name="pair" checked={pairing === chosen} onChange={() => amend({ pair })} />
                  {nameOf(pairing)}
                </label>
              </th>
              <ConcordCells {...pairing} />
              <td>{count(pairing.days.length, "day")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="small muted">
        Cohen's kappa counts all time that both labelled. With fewer than five days, its interval is narrower than it
        should be.
      </p>
    </section>
  );
}

function ByActivity({ pairing }: { pairing: Pairing }) {
  return (
    <section class="card stack scrolls">
      <h2>{nameOf(pairing)}, by activity</h2>
      <table class="table figures">
        <thead>
          <tr>
            <th>Activity</th>
            <th>Kappa</th>
            <th>{pairing.first || "One coder"}</th>
            <th>{pairing.second || (pairing.first ? "The model" : "The other")}</th>
            <th>Both</th>
          </tr>
        </thead>
        <tbody>
          {pairing.activities.map(({ activity, kappa, first, second, agreed }) => (
            <tr key={activity}>
              <th scope="row">
                <ActivityName name={fullName(activity)} colour={colourOf(activity)} />
              </th>
              <td>
                <strong>{decimals(kappa)}</strong>
              </td>
              {[first, second, agreed].map((time, index) => (
                <td key={index}>{time ? minutes(time) : "–"}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function ByDay({ pairing }: { pairing: Pairing }) {
  return (
    <section class="card stack scrolls">
      <h2>{nameOf(pairing)}, by day</h2>
      <table class="table figures">
        <thead>
          <tr>
            <th>Day</th>
            <ConcordHeads />
          </tr>
        </thead>
        <tbody>
          {pairing.days.map((day) => (
            <tr key={`${day.owner} ${day.date}`}>
              <th scope="row">
                <a href={wearersDayHref(day)}>
                  {codeOf(day.owner)}, {dateName(day.date, "short")}
                </a>
              </th>
              <ConcordCells {...day} />
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
