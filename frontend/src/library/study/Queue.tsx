import { CheckCheck, Coffee } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button, confirm, count, Empty, Loaded, Notice, Progress, toast, toastError, useLoad } from "../../ui";
import { call } from "../api";
import { inTurn } from "../edits";
import { useKeys } from "../keys";
import { href } from "../route";
import { dateName, minutes } from "../time";
import type { Assignment, Day, DayView } from "../types";
import { codeOf, place, wearersDayHref } from "./place";

const dayOf = ({ wearer, date }: Assignment): Day => ({ owner: wearer, date });

/** A coder's own days. */
export function Queue() {
  const queue = useLoad(() => call("queue"), [place.value.study?.wearers]);
  const next = queue.value?.open[0];
  useKeys({ d: () => next && location.assign(wearersDayHref(dayOf(next))) });
  return (
    <>
      <div class="row spread">
        <h1>Your days to code</h1>
        {next && (
          <a class="button" data-kind="primary" href={wearersDayHref(dayOf(next))}>
            Open my next day <kbd aria-hidden>D</kbd>
          </a>
        )}
      </div>
      <Loaded load={queue}>
        {({ open, finished }) =>
          open.length === 0 ? (
            <Empty
              icon={Coffee}
              title={finished ? `You have finished ${count(finished, "day")}` : "No days yet"}
              text="More will appear here when a lead deals them out."
            />
          ) : (
            <section class="card stack">
              <p class="muted">
                {finished} of {count(finished + open.length, "day")} finished
              </p>
              <Progress label="Finished days" value={finished / (finished + open.length)} />
              <ul class="lines">
                {open.map((day) => (
                  <li key={`${day.wearer} ${day.date}`}>
                    <a class="grow" href={wearersDayHref(dayOf(day))}>
                      {codeOf(day.wearer)}, {dateName(day.date)}
                    </a>
                    {day.blind && <span class="badge">Blind</span>}
                  </li>
                ))}
              </ul>
            </section>
          )
        }
      </Loaded>
    </>
  );
}

/** Tells a coder how a day is to be coded, and hands it in. */
export function Finish({ view }: { view: DayView }) {
  const busy = useRef(false);
  const day = { owner: view.owner, date: view.date };
  const finish = async () => {
    if (busy.current) return;
    busy.current = true;
    await handIn(day).catch(toastError);
    busy.current = false;
  };
  useKeys({ d: finish });
  return (
    <Notice>
      {view.access === "blind"
        ? "You code this day blind: you see no proposals, and nobody else's labels."
        : "Label every event, or accept its proposal."}
      <Button size="small" icon={CheckCheck} onClick={finish}>
        Finish, and open the next <kbd aria-hidden>D</kbd>
      </Button>
    </Notice>
  );
}

async function handIn(day: Day): Promise<void> {
  const [name, study] = [`${codeOf(day.owner)}, ${dateName(day.date, "medium")}`, place.value.study?.id];
  await inTurn(async () => {}); // the last labels may still be on their way
  const { budget } = await call("events", day);
  const left = budget.activities.reduce((sum, { proposed }) => sum + proposed, budget.unlabelled);
  const text = `You have given no label to ${minutes(left)} of it.`;
  if (left > 0 && !(await confirm({ title: `Finish ${name}?`, text, action: "Finish anyway" }))) return;
  await call("finish", day);
  const [next] = (await call("queue", null, study)).open;
  const reopen = () =>
    call("reopen", { ...day, coder: 0 }).then(() => location.assign(wearersDayHref(day)), toastError);
  // The move to another screen takes offers away, so this one comes after it.
  const offer = () => setTimeout(() => toast(`Finished ${name}.`, { label: "Reopen", run: reopen }), 100);
  addEventListener("hashchange", offer, { once: true });
  location.replace(next ? wearersDayHref(dayOf(next)) : href({ in: study }));
}
