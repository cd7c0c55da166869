import { useSignal } from "@preact/signals";
import { CalendarDays, Check, Hand, Pencil, Shuffle, Undo2, UserX } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button, count, Loaded, Menu, MenuItem, percent, toastError, useLoad } from "../../ui";
import { call } from "../api";
import { importsVersion } from "../imports/reports";
import { href } from "../route";
import { dateName, minutes } from "../time";
import type { DayProgress, Study, StudyWearer } from "../types";
import { DealDialog, lacksCoder, ReopenDialog } from "./Dealing";
import { handOver } from "./Desk";
import { FirstSteps } from "./FirstSteps";
import { place, wearersDayHref } from "./place";
import { RenameWearer } from "./RenameWearer";
import { Withdrawal } from "./Withdrawal";

/** How often, in milliseconds, the table is loaded again to show the coders' work. */
const refreshEvery = 10_000;

const stages = { undealt: "Not dealt", open: "Being coded", unsettled: "To settle", done: "Done" };

function stageOf(day: DayProgress): keyof typeof stages {
  if (day.coders.length === 0 && day.labelled > 0 && day.unlabelled === 0) return "done";
  if (lacksCoder(day)) return "undealt";
  if (day.coders.some(({ finished }) => !finished)) return "open";
  return day.unsettled > 0 ? "unsettled" : "done";
}

export function Progress() {
  const { study } = place.value;
  const progress = useLoad(() => call("progress"), [importsVersion.value, study?.wearers]);
  const dealing = useSignal(false);
  // The receipt must outlast the wearer's row, and the table if that was the last.
  const leaving = useSignal<StudyWearer>();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || progress.reload(), refreshEvery);
    return () => clearInterval(timer);
  }, [progress.reload]);
  if (!study) return null;
  const waiting = progress.value?.filter(lacksCoder).length ?? 0;
  return (
    <>
      <div class="row spread">
        <div class="stack tight">
          <h1>Progress</h1>
          <p class="muted">Every wearer's days, and how far their coding has come.</p>
        </div>
        {waiting > 0 && (
          <Button kind="primary" icon={Shuffle} onClick={() => (dealing.value = true)}>
            Deal out {count(waiting, "day")}
          </Button>
        )}
      </div>
      <Loaded load={progress}>
        {(days) => (
          <>
            {days.every(({ coders }) => coders.length === 0) && <FirstSteps study={study} />}
            {study.wearers.length > 0 && (
              <Table
                study={study}
                days={days}
                onChange={progress.reload}
                onWithdraw={(wearer) => (leaving.value = wearer)}
              />
            )}
            {dealing.value && (
              <DealDialog days={days} onDealt={progress.reload} onClose={() => (dealing.value = false)} />
            )}
          </>
        )}
      </Loaded>
      {leaving.value && <Withdrawal wearer={leaving.value} onClose={() => (leaving.value = undefined)} />}
    </>
  );
}

interface Props {
  study: Study;
  days: DayProgress[];
  onChange: () => Promise<void>;
  onWithdraw: (wearer: StudyWearer) => void;
}

function Table({ study, days, onChange, onWithdraw }: Props) {
  const [byWearer, byStage] = [Map.groupBy(days, ({ owner }) => owner), Map.groupBy(days, stageOf)];
  const reopening = useSignal<StudyWearer>();
  const renaming = useSignal<StudyWearer>();
  return (
    <section class="card stack loose">
      <dl class="figures-row">
        {Object.entries(stages).map(([stage, name]) => (
          <div key={stage}>
            <dt class="stage-key" data-stage={stage}>
              {name}
            </dt>
            <dd class="figure">{byStage.get(stage as keyof typeof stages)?.length ?? 0}</dd>
          </div>
        ))}
      </dl>
      <table class="table study-progress">
        <thead>
          <tr>
            <th>Wearer</th>
            <th>Days</th>
            <th>Labelled</th>
            <th>
              <span class="unseen">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {study.wearers.map((wearer) => {
            const own = byWearer.get(wearer.id) ?? [];
            const [labelled, left] = [sum(own, "labelled"), sum(own, "unlabelled")];
            return (
              <tr key={wearer.id}>
                <th scope="row">
                  <a href={href({ in: wearer.id })}>{wearer.code}</a>
                </th>
                <td>
                  <div class="study-days">
                    {own.map((day) => (
                      <DayChip key={day.date} day={day} />
                    ))}
                    {wearer.held > 0 && (
                      <Button size="small" icon={Hand} onClick={() => handOver(wearer).catch(toastError)}>
                        {count(wearer.held, "file")} for {wearer.code} to look through
                      </Button>
                    )}
                    {own.length + wearer.held === 0 && <span class="muted">No footage yet</span>}
                  </div>
                </td>
                <td class="figures">{labelled + left > 0 ? percent(labelled / (labelled + left)) : "–"}</td>
                <td>
                  <Menu label={`More for ${wearer.code}`}>
                    <MenuItem icon={CalendarDays} onClick={() => location.assign(href({ in: wearer.id }))}>
                      Open their days
                    </MenuItem>
                    <MenuItem icon={Hand} onClick={() => handOver(wearer).catch(toastError)}>
                      Hand this screen to them
                    </MenuItem>
                    <MenuItem
                      icon={Undo2}
                      disabled={!own.some(({ coders }) => coders.some(({ finished }) => finished))}
                      onClick={() => (reopening.value = wearer)}
                    >
                      Reopen a finished day
                    </MenuItem>
                    <MenuItem icon={Pencil} onClick={() => (renaming.value = wearer)}>
                      Change their code
                    </MenuItem>
                    <hr />
                    <MenuItem icon={UserX} danger onClick={() => onWithdraw(wearer)}>
                      Withdraw from the study
                    </MenuItem>
                  </Menu>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {renaming.value && <RenameWearer wearer={renaming.value} onClose={() => (renaming.value = undefined)} />}
      {reopening.value && (
        <ReopenDialog
          days={byWearer.get(reopening.value.id) ?? []}
          onReopened={onChange}
          onClose={() => (reopening.value = undefined)}
        />
      )}
    </section>
  );
}

const sum = (days: DayProgress[], what: "labelled" | "unlabelled") => days.reduce((total, day) => total + day[what], 0);

function DayChip({ day }: { day: DayProgress }) {
  const stage = stageOf(day);
  const state = stage === "unsettled" ? `${count(day.unsettled, "difference")} to settle` : stages[stage];
  return (
    <a
      class="day-chip"
      data-stage={stage}
      href={wearersDayHref(day)}
      title={`${state}. Worn for ${minutes(day.wear)}.`}
    >
      <strong>{dateName(day.date, "short")}</strong>
      <span class="unseen">{state}</span>
      <span class="day-chip-coders">
        {day.coders.map(({ coder, name, finished }) => (
          <span key={coder}>
            {finished > 0 && <Check role="img" aria-label="finished:" />}
            <span class="truncate">{name}</span>
          </span>
        ))}
        {day.coders.length === 0 && minutes(day.wear)}
      </span>
      {stage === "unsettled" && (
        <span class="day-chip-coders" aria-hidden>
          {day.unsettled} to settle
        </span>
      )}
      {stage === "done" && day.unlabelled > 0 && (
        <span class="day-chip-coders">{minutes(day.unlabelled)} unlabelled</span>
      )}
    </a>
  );
}
