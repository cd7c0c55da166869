import { useSignal } from "@preact/signals";
import { CalendarX, ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { count, Empty, IconButton, Loaded, Loading, toastError, useLoad } from "../../ui";
import { useActivities } from "../activities/book";
import { Legend, singledOut } from "../activities/Legend";
import { call } from "../api";
import { NoDays, ownerOf } from "../calendar/Calendar";
import { DaysHeading } from "../calendar/DaysHeading";
import { changes } from "../edits";
import { importsVersion } from "../imports/reports";
import { useKeys } from "../keys";
import { href, numberIn, textIn } from "../route";
import { dateName, minutes, monthOf, weekOf } from "../time";
import type { Entry } from "../types";
import { Rows } from "./Rows";
import "./overview.css";

/** How long, in milliseconds, rows with outdated proposals are shown before those are renewed. */
const renewAfter = 500;

type Unit = "week" | "month";

/** A week or a month, as the route says. Without a date it is the latest that has footage. */
export function Overview() {
  const calendar = useLoad(() => call("calendar"), [importsVersion.value]);
  const unit = textIn("view") === "week" ? "week" : "month";
  const asked = textIn("date");
  // The calendar of a large Library takes longer than a month does, so a known date does not wait for it.
  if (/^\d{4}-\d\d-\d\d$/.test(asked) && Date.parse(asked)) {
    return <Period unit={unit} owner={numberIn("owner")} date={asked} days={calendar.value ?? []} />;
  }
  return (
    <Loaded load={calendar}>
      {(days) => {
        const latest = days.findLast((day) => ownerOf(day) === numberIn("owner")) ?? days.at(-1);
        return latest ? <Period unit={unit} owner={ownerOf(latest)} date={latest.date} days={days} /> : <NoDays />;
      }}
    </Loaded>
  );
}

function Period({ unit, owner, date, days }: { unit: Unit; owner: number; date: string; days: Entry[] }) {
  const dates = unit === "week" ? weekOf(date) : monthOf(date);
  const period = { owner, from: dates[0] ?? date, to: dates.at(-1) ?? date };
  const chosen = useSignal("");
  const all = useSignal(false);
  useActivities(owner);
  const overview = useLoad(
    async () => ({ ...(await call("overview", period)), period }),
    [period, changes.value, importsVersion.value],
  );
  // The rows come first, and each call for results then renews the proposals of some more days.
  useEffect(() => {
    if (!overview.value?.stale) return;
    const renew = () => call("results", period).then(() => changes.value++, toastError);
    const timer = setTimeout(renew, renewAfter);
    return () => clearTimeout(timer);
  }, [overview.value]);

  const theirs = days.filter((day) => ownerOf(day) === owner);
  const [before, after] = [
    theirs.findLast(({ date }) => date < period.from),
    theirs.find(({ date }) => date > period.to),
  ];
  const open = (day?: Entry) => day && location.assign(href({ view: unit, date: day.date, owner: ownerOf(day) }));
  useKeys({ "[": () => open(before), "]": () => open(after) });

  const rows = JSON.stringify(overview.value?.period) === JSON.stringify(period) ? overview.value?.rows : undefined;
  const budgets = rows?.map(({ budget }) => budget) ?? [];
  const wear = budgets.reduce((sum, { wear }) => sum + wear, 0);
  const latestOfEach = new Map(days.map((day) => [ownerOf(day), day]));
  return (
    <>
      <DaysHeading>
        <div class="day-title">
          <div class="day-steps">
            <IconButton icon={ChevronLeft} label={`Previous ${unit}`} disabled={!before} onClick={() => open(before)} />
            <IconButton icon={ChevronRight} label={`Next ${unit}`} disabled={!after} onClick={() => open(after)} />
          </div>
          <div>
            <h1>{unit === "week" ? `Week of ${dateName(period.from, "medium")}` : dateName(period.from, "month")}</h1>
            <p class="small muted">
              {wear > 0 ? `${count(budgets.length, "day")} · ${minutes(wear)} worn` : "\u00a0"}
              {overview.value?.stale && " · proposals are catching up"}
            </p>
          </div>
          {[...latestOfEach.keys()].some((id) => id !== 0) && (
            <select
              aria-label="Whose days"
              value={owner}
              onChange={({ currentTarget }) => open(latestOfEach.get(+currentTarget.value))}
            >
              {[...latestOfEach].map(([id, { ownerName }]) => (
                <option key={id} value={id}>
                  {id === 0 ? "Mine" : ownerName}
                </option>
              ))}
            </select>
          )}
        </div>
      </DaysHeading>
      <Loaded load={overview}>
        {() => {
          if (!rows) return <Loading label="Loading" />;
          if (rows.length === 0) {
            return (
              <Empty
                icon={CalendarX}
                title={`No footage in this ${unit}`}
                text="The arrows lead to those that have some."
              />
            );
          }
          return (
            <section class="card stack tight overview" data-unit={unit} aria-label={`The ${unit}`}>
              <Legend budgets={budgets} chosen={chosen} all={all} />
              <Rows
                owner={owner}
                dates={dates}
                rows={rows}
                roomy={unit === "week"}
                only={singledOut(budgets, chosen)}
              />
            </section>
          );
        }}
      </Loaded>
    </>
  );
}
