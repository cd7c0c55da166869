import { useSignal } from "@preact/signals";
import { Check, X } from "lucide-preact";
import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button, count, IconButton } from "../../ui";
import { activityKeys, prepare } from "../activities/book";
import { leafOf } from "../activities/names";
import { Picker } from "../activities/Picker";
import { save, UndoButtons, undoKeys } from "../edits";
import { useKeys } from "../keys";
import { briefStyle } from "../time";
import type { Edit, Found, Hit } from "../types";
import { HitCard, scrollToOpened } from "./HitCard";
import { Replace } from "./Replace";
import "./hits.css";

const keyOf = ({ start, end }: Hit) => `${start} ${end}`;

interface Props {
  found: Found;
  owner: number;
  /** In a search the pictures open their days and fill the page, and the tools come with the first tick. */
  purpose: "search" | "review";
  /** Set where the user has asked for people's labels, so that changing them needs no question. */
  relabelling?: boolean;
}

/** Stretches from any days as cards. One's own can be ticked, and then accepted or labelled together. */
export function Hits({ found, owner, purpose, relabelling }: Props) {
  const { hits, revision } = found;
  const ticked = useSignal<string[]>([]);
  /** A labelling that waits for an answer, because it would replace people's labels. */
  const pending = useSignal<{ activity: string; labelled: Hit[]; others: Hit[]; seen: number }>();
  const lastTicked = useRef(0);
  const grid = useRef<HTMLUListElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const chosen = hits.filter((hit) => ticked.value.includes(keyOf(hit)));
  const canEdit = owner === 0;
  const ticking = purpose === "review" || chosen.length > 0;
  const counted = (some: Hit[]) =>
    purpose === "review" ? count(some.length, "event") : count(some.length, "stretch", "stretches");
  useEffect(scrollToOpened, []);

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
  const edit = (verb: Edit["verb"], some: Hit[], seen: number, what: string, activity?: string) => {
    if (!some[0]) return;
    const marks = some.map(({ start, end, ...hit }) => ({ start, end, activity: activity ?? hit.activity ?? "" }));
    ticked.value = [];
    void save({ owner, date: "", verb, marks, seen }, what, some[0].zone, prepare(activity ?? ""));
  };
  const give = (activity: string, some: Hit[], seen: number) => {
    const what = activity ? `label ${counted(some)} as ${leafOf(activity)}` : `clear ${counted(some)}`;
    edit("label", some, seen, what, activity);
  };
  const label = (activity: string) => {
    const some = targets();
    const labelled = some.filter((hit) => hit.activity && !hit.proposed && hit.activity !== activity);
    if (relabelling || labelled.length === 0) return give(activity, some, revision);
    pending.value = { activity, labelled, others: some.filter((hit) => !labelled.includes(hit)), seen: revision };
  };
  const answer = (choice: "replace" | "keep" | "cancel") => {
    const asked = pending.value;
    pending.value = undefined;
    if (!asked || choice === "cancel") return;
    give(asked.activity, choice === "keep" ? asked.others : [...asked.others, ...asked.labelled], asked.seen);
  };
  const accept = () => {
    const some = targets().filter(({ proposed }) => proposed);
    edit("accept", some, revision, `accept ${count(some.length, "proposal")}`);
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
  // Weak hits are ticked only one by one, unless there are no others.
  const good = hits.some(({ weak }) => !weak) ? hits.filter(({ weak }) => !weak) : hits;
  const all = good.every((hit) => chosen.includes(hit));
  const tickAll = () => (ticked.value = [...new Set([...ticked.value, ...good.map(keyOf)])]);
  return (
    <div class="hits" data-purpose={purpose} data-ticking={ticking || undefined}>
      <ul ref={grid} class="hit-grid" aria-label={purpose === "review" ? "Events found" : "Stretches found"}>
        {hits.map((hit, index) => (
          // Keyed by place, so that the focus passes to the card that takes over from one that has gone.
          <Fragment key={index}>
            {hit.weak && !hits[index - 1]?.weak && found.weak < found.total && (
              <li class="hit-divider">
                <h2 class="eyebrow">Weaker matches</h2>
              </li>
            )}
            <HitCard
              {...{ hit, owner, dateStyle, ticking }}
              ticked={chosen.includes(hit)}
              onTick={canEdit ? (on, extend) => tick(index, on, extend) : undefined}
            />
          </Fragment>
        ))}
      </ul>
      {canEdit && ticking && (
        <section class="card tools hit-tools" aria-label="Labelling">
          <p class="tools-target spread" aria-live="polite">
            <strong>{chosen.length ? `${counted(chosen)} ticked` : "Tick events to label"}</strong>
            <Button size="small" kind="quiet" onClick={all ? () => (ticked.value = []) : tickAll}>
              {all ? "Tick none" : "Tick all"}
            </Button>
          </p>
          <div class="row tight">
            <Button
              kind={purpose === "review" ? "primary" : "soft"}
              size="small"
              icon={Check}
              title="Accept (A)"
              disabled={!chosen.some(({ proposed }) => proposed)}
              onClick={accept}
            >
              Accept
            </Button>
            <span class="grow" />
            {purpose === "review" ? (
              <UndoButtons />
            ) : (
              <IconButton icon={X} label="Stop ticking (Esc)" size="small" onClick={() => (ticked.value = [])} />
            )}
          </div>
          <Picker input={input} disabled={chosen.length === 0} onPick={label} />
        </section>
      )}
      {pending.value && <Replace {...pending.value} others={pending.value.others.length} onAnswer={answer} />}
    </div>
  );
}
