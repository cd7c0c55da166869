import { useSignal } from "@preact/signals";
import { Check, ImageOff } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button, count } from "../../ui";
import { activityKeys, prepare } from "../activities/book";
import { Label } from "../activities/Label";
import { leafOf } from "../activities/names";
import { Picker } from "../activities/Picker";
import { addressOf } from "../api";
import { save, UndoButtons, undoKeys } from "../edits";
import { useKeys } from "../keys";
import { dayHref } from "../route";
import { briefStyle, dateName, lengthOf, wallClock } from "../time";
import type { Edit, Found, Hit } from "../types";
import "./hits.css";

const keyOf = ({ start, end }: Hit) => `${start} ${end}`;

/** Events from any days as cards. One's own can be ticked, and then accepted or labelled together. */
export function Hits({ found, owner }: { found: Found; owner: number }) {
  const { hits, revision } = found;
  const ticked = useSignal<string[]>([]);
  const lastTicked = useRef(0);
  const grid = useRef<HTMLUListElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const chosen = hits.filter((hit) => ticked.value.includes(keyOf(hit)));
  const canEdit = owner === 0;

  const boxes = () => [...(grid.current?.querySelectorAll("input") ?? [])];
  const focused = () => boxes().indexOf(document.activeElement as HTMLInputElement);
  /** The keys act on the ticked cards, or else on the one with the focus. */
  const targets = () => (chosen.length > 0 ? chosen : hits.filter((_, index) => index === focused()));
  const move = (by: number) => boxes()[focused() < 0 ? 0 : focused() + by]?.focus();
  const columns = () => (grid.current ? getComputedStyle(grid.current).gridTemplateColumns.split(" ").length : 1);

  const tick = (index: number, on: boolean, extend: boolean) => {
    const ends = [extend ? lastTicked.current : index, index];
    const keys = hits.slice(Math.min(...ends), Math.max(...ends) + 1).map(keyOf);
    ticked.value = [...ticked.value.filter((key) => !keys.includes(key)), ...(on ? keys : [])];
    lastTicked.current = index;
  };
  const edit = (verb: Edit["verb"], some: Hit[], what: string, activity?: string) => {
    if (!some[0]) return;
    const marks = some.map(({ start, end, ...hit }) => ({ start, end, activity: activity ?? hit.activity ?? "" }));
    ticked.value = [];
    void save({ owner, date: "", verb, marks, seen: revision }, what, some[0].zone);
  };
  const label = (activity: string) => {
    const some = targets();
    if (some.length > 0) prepare(activity);
    const events = count(some.length, "event");
    edit("label", some, activity ? `label ${events} as ${leafOf(activity)}` : `clear ${events}`, activity);
  };
  const accept = () => {
    const some = targets().filter(({ proposed }) => proposed);
    edit("accept", some, `accept ${count(some.length, "proposal")}`);
  };
  const name = () => {
    ticked.value = targets().map(keyOf);
    // The field is disabled until the ticks have been drawn.
    requestAnimationFrame(() => input.current?.focus());
  };
  useKeys(
    canEdit
      ? {
          ...activityKeys(label),
          ...undoKeys,
          ArrowRight: () => move(1),
          ArrowLeft: () => move(-1),
          ArrowDown: () => move(columns()),
          ArrowUp: () => move(-columns()),
          Escape: () => (ticked.value = []),
          a: accept,
          l: name,
        }
      : {},
  );

  const dateStyle = briefStyle(hits);
  const all = chosen.length === hits.length;
  return (
    <div class="hits">
      <ul ref={grid} class="hit-grid" aria-label="Events found">
        {hits.map((hit, index) => (
          // Keyed by place, so that the focus passes to the card that takes over from one that has gone.
          <li key={index} class="hit">
            <label>
              {hit.moment ? (
                <img src={addressOf.thumbnail(hit.moment)} alt="" loading="lazy" />
              ) : (
                <ImageOff aria-hidden />
              )}
              <input
                type="checkbox"
                hidden={!canEdit}
                aria-label={`${dateName(hit.date, dateStyle)}, ${wallClock(hit.start, hit.zone)}`}
                checked={chosen.includes(hit)}
                onClick={({ currentTarget, shiftKey }) => tick(index, currentTarget.checked, shiftKey)}
              />
            </label>
            <Label event={hit} />
            <a class="small figures truncate" href={dayHref({ owner, date: hit.date }, hit.start)}>
              {dateName(hit.date, dateStyle)}, {wallClock(hit.start, hit.zone)} · {lengthOf(hit)}
            </a>
          </li>
        ))}
      </ul>
      {canEdit && (
        <section class="card tools hit-tools" aria-label="Labelling">
          <p class="tools-target spread" aria-live="polite">
            <strong>{chosen.length ? `${count(chosen.length, "event")} ticked` : "Tick events to label"}</strong>
            <Button size="small" kind="quiet" onClick={() => (ticked.value = all ? [] : hits.map(keyOf))}>
              {all && hits.length ? "Tick none" : "Tick all"}
            </Button>
          </p>
          <div class="row tight">
            <Button
              kind="primary"
              size="small"
              icon={Check}
              title="Accept (A)"
              disabled={!chosen.some(({ proposed }) => proposed)}
              onClick={accept}
            >
              Accept
            </Button>
            <span class="grow" />
            <UndoButtons />
          </div>
          <Picker input={input} disabled={chosen.length === 0} onPick={label} />
        </section>
      )}
    </div>
  );
}
