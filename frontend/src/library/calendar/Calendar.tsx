import { Images, Import } from "lucide-preact";
import { count, Empty, Loaded, percent, useLoad } from "../../ui";
import { addressOf, call } from "../api";
import { changes } from "../edits";
import { importsVersion } from "../imports/reports";
import { dayHref, href, textIn, within } from "../route";
import { place, studies } from "../study/place";
import { Studies } from "../study/Studies";
import { dateName, minutes, weekOf } from "../time";
import type { Entry } from "../types";
import { DaysHeading } from "./DaysHeading";
import "./calendar.css";

const weekdays = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** Returns a day's owner as routes name it: 0 for oneself. */
export const ownerOf = ({ access, owner }: Entry): number => (access === "own" || within.value ? 0 : owner);

export function Calendar() {
  const calendar = useLoad(() => call("calendar"), [importsVersion.value, changes.value]);
  return <Loaded load={calendar}>{(entries) => (entries.length ? <Shelves entries={entries} /> : <NoDays />)}</Loaded>;
}

export function NoDays() {
  const { study, wearer } = place.value;
  if (!study && studies.value.length > 0 && !textIn("view")) return <Studies />;
  if (study && (wearer?.held || study.role === "wearer")) {
    const text = wearer?.held
      ? `${wearer.code} has yet to release their footage.`
      : "The study holds none of your footage.";
    return <Empty icon={Images} title="No days to show" text={text} />;
  }
  return (
    <>
      <h1 class="unseen">Days</h1>
      <Empty
        icon={Images}
        title="Your days will be here"
        text="Import a camera's card or a folder of photos and videos. Label a few events, and those like them are proposed."
      >
        <a class="button" data-kind="primary" href={href({ view: "import" })}>
          <Import aria-hidden /> Import footage
        </a>
      </Empty>
    </>
  );
}

/** One's own days, then those of each person who shares some. */
function Shelves({ entries }: { entries: Entry[] }) {
  const shelves = [...Map.groupBy(entries, (day) => (ownerOf(day) ? day.ownerName : ""))];
  shelves.sort(([a], [b]) => a.localeCompare(b));
  return shelves.map(([owner, days], index) => {
    const title = (
      <div class="stack tight">
        <h1>
          {owner
            ? `Shared by ${owner}`
            : place.value.study?.role === "lead"
              ? `${place.value.wearer?.code}’s days`
              : "Your days"}
        </h1>
        <p class="row muted">
          {count(days.length, "day")} · {minutes(days.reduce((sum, day) => sum + day.wear, 0))} worn
          <span class="row small">
            <span class="key" data-source="person">
              Labelled
            </span>
            <span class="key" data-source="model">
              Proposed
            </span>
          </span>
        </p>
      </div>
    );
    return (
      <section key={owner} class="stack">
        {index === 0 ? <DaysHeading>{title}</DaysHeading> : title}
        {[...Map.groupBy(days, (day) => day.date.slice(0, 7))].reverse().map(([month, days]) => (
          <Month key={month} month={month} days={days} />
        ))}
      </section>
    );
  });
}

/** The weeks of a month that hold footage. */
function Month({ month, days }: { month: string; days: Entry[] }) {
  const dates = [...new Set(days.flatMap((day) => weekOf(day.date)))];
  return (
    <section class="month">
      <h2>
        <a href={href({ view: "month", date: days[0]?.date, owner: days[0] && ownerOf(days[0]) })}>
          {dateName(month, "month")}
        </a>
      </h2>
      {weekdays.map((name) => (
        <span key={name} class="eyebrow" aria-hidden>
          {name}
        </span>
      ))}
      {dates.map((date) => {
        const day = days.find((day) => day.date === date);
        if (day) return <Tile key={date} day={day} />;
        return (
          <span key={date} class="date" data-outside={!date.startsWith(month) || undefined} aria-hidden>
            {date.startsWith(month) && <span class="date-number">{Number(date.slice(8))}</span>}
          </span>
        );
      })}
    </section>
  );
}

function Tile({ day }: { day: Entry }) {
  const share = (part: number) => percent(part && part / day.wear);
  return (
    <a
      class="date"
      href={dayHref({ date: day.date, owner: ownerOf(day) })}
      aria-label={`${dateName(day.date)}: ${minutes(day.wear)}, ${share(day.labelled)} labelled`}
    >
      {day.cover > 0 && <img src={addressOf.thumbnail(day.cover)} alt="" loading="lazy" />}
      <span class="date-number">{Number(day.date.slice(8))}</span>
      <span class="date-wear">{day.held ? "Not released" : minutes(day.wear)}</span>
      <span class="date-progress">
        <span data-source="person" style={{ width: share(day.labelled) }} />
        <span data-source="model" style={{ width: share(day.proposed) }} />
      </span>
    </a>
  );
}
