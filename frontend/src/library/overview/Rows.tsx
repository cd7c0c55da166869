import { type Signal, useSignal } from "@preact/signals";
import type { TargetedMouseEvent } from "preact";
import { useMemo } from "preact/hooks";
import { duration } from "../../ui";
import { colourOf } from "../activities/book";
import { Label, nameOf } from "../activities/Label";
import { plainColours } from "../activities/Legend";
import { addressOf } from "../api";
import { dayHref } from "../route";
import { dateName, lengthOf, minutes, zoneName } from "../time";
import type { Row, RowBand } from "../types";
import { Axis, hour, readingName, type Spot, spotAt } from "./axis";

/** What the pointer is over, and where on the screen. */
interface Pointed extends Spot {
  row: Row;
  x: number;
  box: DOMRect;
}

interface Props {
  owner: number;
  /** Every date that gets a row, with footage or without. */
  dates: string[];
  rows: Row[];
  /** Gives each row pictures and its summary. */
  roomy: boolean;
  /** The activity that stands out, or "". */
  only: string;
}

/** Days as rows on one clock axis. */
export function Rows({ owner, dates, rows, roomy, only }: Props) {
  const axis = useMemo(() => new Axis(rows), [rows]);
  const pointed = useSignal<Pointed>();
  const zones = Map.groupBy(rows, ({ zones }) => zones.join());
  const [usualZone] = [...zones].toSorted(([, a], [, b]) => b.length - a.length)[0] ?? [];
  return (
    <div class="rows" style={{ "--hours": axis.hours.length }}>
      <div class="rows-axis figures" aria-hidden>
        {axis.hours.map((each) => (
          <span key={each}>
            {readingName(each * hour).slice(0, 2)}
            <span>:00</span>
          </span>
        ))}
      </div>
      <ol aria-label="Days">
        {dates.map((date) => {
          const row = rows.find((row) => row.date === date);
          const name = dateName(date, "weekday");
          const note = row && noteOn(row, usualZone);
          return (
            <li key={date} data-monday={new Date(date).getUTCDay() === 1 || undefined} data-empty={!row || undefined}>
              {row ? (
                <>
                  <a class="rows-date" href={dayHref({ owner, date })} aria-label={dateName(date)} title={row.summary}>
                    {name}
                  </a>
                  <Track {...{ owner, row, axis, roomy, only, pointed }} />
                  <span class="rows-total figures">{totalOf(row, only)}</span>
                  <p class={roomy ? "rows-summary" : "unseen"}>{row.summary}</p>
                  {note && <p class="rows-note">{note}</p>}
                </>
              ) : (
                <>
                  <span class="rows-date">{name}</span>
                  <span class="rows-track">
                    <span class="unseen">No footage</span>
                  </span>
                </>
              )}
            </li>
          );
        })}
      </ol>
      <Peek pointed={pointed} />
    </div>
  );
}

/** Formats the time of one activity in a row, or for "" of all its footage. */
function totalOf({ budget }: Row, only: string): string {
  if (!only) return minutes(budget.wear);
  const amount = budget.activities.find(({ activity }) => activity === only);
  return amount ? minutes(amount.labelled + amount.proposed) : "–";
}

/** Says how a row's clock differs from the others', if it does. */
function noteOn({ zones, clockChange }: Row, usualZone?: string): string {
  const change = `the clocks went ${clockChange > 0 ? "forward" : "back"} ${duration(Math.abs(clockChange) / 1000)}`;
  const where = zones.length > 1 || zones.join() !== usualZone ? zones.map(zoneName).join(", then ") : "";
  return [where, clockChange && change].filter(Boolean).join(": ").replace(/^the /, "The ");
}

function colourOfBand({ view, activity }: RowBand): string {
  if (view !== "clear") return plainColours.unseen;
  return activity ? colourOf(activity) : plainColours.unlabelled;
}

interface TrackProps extends Pick<Props, "owner" | "roomy" | "only"> {
  row: Row;
  axis: Axis;
  pointed: Signal<Pointed | undefined>;
}

/** A row's bands, as a link to the time under the pointer. The keyboard has the date's link instead. */
function Track({ owner, row, axis, roomy, only, pointed }: TrackProps) {
  const aim = ({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLAnchorElement>) => {
    const box = currentTarget.getBoundingClientRect();
    const bands = currentTarget.lastElementChild?.getBoundingClientRect() ?? box;
    const spot = spotAt(
      row.bands,
      axis.readingAt((clientX - box.left) / box.width),
      clientY > bands.top + bands.height / 2,
    );
    currentTarget.href = dayHref({ owner, date: row.date }, spot?.time);
    return spot && { ...spot, row, x: clientX, box };
  };
  return (
    <a
      class="rows-track"
      href={dayHref({ owner, date: row.date })}
      tabIndex={-1}
      draggable={false}
      aria-label={`Timeline of ${dateName(row.date, "short")}`}
      onClick={aim}
      onPointerMove={(event) => (pointed.value = event.pointerType === "touch" ? undefined : aim(event))}
      onPointerLeave={() => (pointed.value = undefined)}
    >
      {roomy && row.stills.length > 0 && (
        <span class="rows-stills">
          {row.stills.map((still) => (
            <img
              key={still.hour}
              src={addressOf.thumbnail(still.moment)}
              alt=""
              loading="lazy"
              draggable={false}
              style={axis.place({ start: still.hour * hour, end: (still.hour + 1) * hour })}
            />
          ))}
        </span>
      )}
      <span class="rows-bands">
        {row.bands.map((band) => (
          <span
            key={band.start}
            class="band"
            data-proposed={band.proposed || undefined}
            data-repeated={band.repeated || undefined}
            data-faded={(only && band.activity !== only) || undefined}
            style={{ ...axis.place(band.clock), "--colour": colourOfBand(band) }}
          >
            {band.activity && !band.repeated && (!only || band.activity === only) && <span>{nameOf(band)}</span>}
          </span>
        ))}
      </span>
    </a>
  );
}

/** A card beside the pointer, with a picture of what it is over. */
function Peek({ pointed }: { pointed: Signal<Pointed | undefined> }) {
  if (!pointed.value) return null;
  const { row, band, reading, time, x, box } = pointed.value;
  const stills = row.stills.filter((still) => band.start <= still.time && still.time < band.end);
  const moment = stills.toSorted((a, b) => Math.abs(a.time - time) - Math.abs(b.time - time))[0]?.moment ?? band.moment;
  const side = box.top > innerHeight / 2 ? { bottom: `${innerHeight - box.top}px` } : { top: `${box.bottom}px` };
  return (
    <div class="peek" style={{ "--x": `${x}px`, ...side }} aria-hidden>
      {moment > 0 && <img src={addressOf.thumbnail(moment)} alt="" />}
      <Label event={band} />
      <span class="figures muted">
        <strong>{readingName(reading)}</strong> · {readingName(band.clock.start)}–{readingName(band.clock.end)} ·{" "}
        {lengthOf(band)}
      </span>
    </div>
  );
}
