import { Button, count, Dialog, Field, Loaded, Notice, toast, toastError, useLoad } from "../../ui";
import { call } from "../api";
import { Form } from "../Form";
import { href } from "../route";
import { dateName } from "../time";
import type { Assignment, DayProgress } from "../types";

/** Reports whether a deal would give a day out: it has no coder, or is blind and has lost one. */
export const lacksCoder = ({ coders }: DayProgress): boolean => coders.length < (coders[0]?.blind ? 2 : 1);

interface Props {
  days: DayProgress[];
  onClose: () => void;
}

export function DealDialog({ days, onDealt, onClose }: Props & { onDealt: () => Promise<void> }) {
  const coders = useLoad(async () => (await call("members")).filter(({ role }) => role === "coder"));
  const waiting = days.filter(lacksCoder).length;
  const deal = async (field: (name: string) => string) => {
    const chosen = coders.value?.map(({ account }) => account).filter((account) => field(`coder-${account}`)) ?? [];
    const { days, blind } = await call("deal", { coders: chosen, twice: Number(field("twice")) / 100 });
    await onDealt();
    onClose();
    const left = days < waiting ? ` Another coder is needed for ${count(waiting - days, "blind day")}.` : "";
    toast(`Dealt out ${count(days, "day")}, ${blind} of them to be coded twice.${left}`);
  };
  return (
    <Dialog title={`Deal out ${count(waiting, "day")}`} onClose={onClose}>
      <Loaded load={coders}>
        {(coders) =>
          coders.length === 0 ? (
            <Notice>
              This study has no coders yet. <a href={href({ view: "team" })}>Add them under Team.</a>
            </Notice>
          ) : (
            <Form action="Deal" onSubmit={deal}>
              <fieldset class="stack tight">
                <legend class="field-label">Evenly, to</legend>
                {coders.map(({ account, name }) => (
                  <label key={account} class="check">
                    <input type="checkbox" name={`coder-${account}`} defaultChecked />
                    {name}
                  </label>
                ))}
              </fieldset>
              <Field
                label="Percentage to code twice"
                hint="Two coders each get these days blind, with no proposals and no sight of the other's labels."
              >
                <input
                  name="twice"
                  type="number"
                  min={0}
                  max={100}
                  defaultValue={coders.length > 1 ? 20 : 0}
                  required
                />
              </Field>
            </Form>
          )
        }
      </Loaded>
    </Dialog>
  );
}

export function ReopenDialog({ days, onReopened, onClose }: Props & { onReopened: () => Promise<void> }) {
  const reopen = async ({ wearer, date, coder, name }: Assignment) => {
    await call("reopen", { owner: wearer, date, coder });
    await onReopened();
    onClose();
    toast(`${name} has ${dateName(date, "medium")} again.`);
  };
  return (
    <Dialog title="Reopen a finished day" onClose={onClose}>
      <p class="muted">
        Its coder can then change it. Where two coders agreed, that stops counting until both have finished again. What
        you have settled stays.
      </p>
      <ul class="lines">
        {days
          .flatMap(({ coders }) => coders.filter(({ finished }) => finished))
          .map((work) => (
            <li key={`${work.date} ${work.coder}`}>
              <span class="grow">{dateName(work.date, "dated")}</span>
              <Button size="small" onClick={() => reopen(work).catch(toastError)}>
                Reopen for {work.name}
              </Button>
            </li>
          ))}
      </ul>
    </Dialog>
  );
}
