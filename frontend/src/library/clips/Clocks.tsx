import { useSignal } from "@preact/signals";
import { ArrowRight } from "lucide-preact";
import { useId } from "preact/hooks";
import { Button, count, Dialog, Field, messageOf, Notice, Segmented, toast, toastError, useLoad } from "../../ui";
import { call } from "../api";
import { changes } from "../edits";
import { dateName, dateOf, localStamp, wallClock, zoneName } from "../time";
import type { Clip, Move, Placement } from "../types";
import { ZoneList } from "../ZoneField";

const ways = [
  { value: "anchor", label: "Set one, move the rest" },
  { value: "shift", label: "Shift by an amount" },
];

/** In milliseconds. */
const units = { Days: 86_400_000, Hours: 3_600_000, Minutes: 60_000, Seconds: 1000 };

/** How many moves the preview lists. */
const mostListed = 100;

const changesSomething = ({ from, to }: Move) => from.start !== to.start || from.zone !== to.zone;

async function setClocks(moves: Move[]): Promise<void> {
  await call("set-clocks", moves).finally(() => changes.value++);
}

/** Asks how wrong some clips' clocks were, shows where each would go, and moves them all or none. */
export function Clocks({ clips, onClose }: { clips: Clip[]; onClose: () => void }) {
  const way = useSignal("anchor");
  const anchor = useSignal(0);
  const began = useSignal<string>();
  const amounts = useSignal<Record<string, number>>({});
  const sign = useSignal(1);
  const zone = useSignal("");
  const state = useSignal<{ busy?: boolean; error?: string }>({});
  const zones = useId();

  const known = clips.find(({ id }) => id === anchor.value) ?? clips.reduce((a, b) => (b.start < a.start ? b : a));
  const stamp = began.value ?? localStamp(known.start, known.zone);
  const shift = Math.round(sign.value * Object.values(amounts.value).reduce((sum, amount) => sum + amount, 0));
  const retiming = {
    recordings: clips.map(({ id }) => id),
    zone: zone.value.trim(),
    // The field leaves out seconds that are zero.
    ...(way.value === "anchor"
      ? { anchor: known.id, began: stamp.length === 16 ? `${stamp}:00` : stamp, shift: 0 }
      : { anchor: 0, began: "", shift }),
  };
  const asked = JSON.stringify(retiming);
  const preview = useLoad(
    async () => ({ asked, moves: await call("preview-clocks", retiming) }),
    [asked, changes.value],
  );
  const moves = preview.value?.moves ?? [];
  const isReady = preview.value?.asked === asked && moves.some(changesSomething) && !state.value.busy;

  const apply = async () => {
    const made = moves.filter(changesSomething);
    state.value = { busy: true };
    try {
      await setClocks(made);
    } catch (error) {
      state.value = { error: messageOf(error) };
      return;
    }
    onClose();
    const back = made.map((move) => ({ ...move, from: move.to, to: move.from }));
    const undo = () => setClocks(back).then(() => toast(`Moved ${count(back.length, "clip")} back.`), toastError);
    toast(`Moved ${count(made.length, "clip")}, with any labels.`, { label: "Undo", run: undo });
  };

  return (
    <Dialog
      title={`Set the ${clips.length > 1 ? `clocks of ${count(clips.length, "clip")}` : "clock of 1 clip"}`}
      wide
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>{state.value.busy ? "Close" : "Cancel"}</Button>
          <Button kind="primary" disabled={!isReady} onClick={apply}>
            {state.value.busy ? "Moving…" : "Move them"}
          </Button>
        </>
      }
    >
      <Segmented label="How" value={way.value} options={ways} onChange={(value) => (way.value = value)} />
      <div class="clock-fields" onInput={() => (state.value = { busy: state.value.busy })}>
        {way.value === "anchor" ? (
          <>
            <Field label="This clip">
              <select
                value={known.id}
                onChange={({ currentTarget }) => {
                  anchor.value = +currentTarget.value;
                  began.value = undefined;
                }}
              >
                {clips.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </Field>
            <Field label="Really began at">
              <input
                key={known.id}
                type="datetime-local"
                step={1}
                max="9999-12-31T23:59"
                defaultValue={stamp}
                onInput={({ currentTarget }) => (began.value = currentTarget.value)}
              />
            </Field>
          </>
        ) : (
          <div class="clock-amounts">
            <Field label="Move them">
              <select value={sign.value} onChange={({ currentTarget }) => (sign.value = +currentTarget.value)}>
                <option value={1}>later</option>
                <option value={-1}>earlier</option>
              </select>
            </Field>
            {Object.entries(units).map(([name, length]) => (
              <Field key={name} label={name}>
                <input
                  type="number"
                  min={0}
                  max={99_999}
                  placeholder="0"
                  defaultValue={(amounts.value[name] ?? 0) / length || ""}
                  onInput={({ currentTarget }) =>
                    (amounts.value = { ...amounts.value, [name]: (currentTarget.valueAsNumber || 0) * length })
                  }
                />
              </Field>
            ))}
          </div>
        )}
        <Field label="Time zone">
          <input
            list={zones}
            placeholder="As it is"
            autocomplete="off"
            onInput={({ currentTarget }) => (zone.value = currentTarget.value)}
          />
          <ZoneList id={zones} />
        </Field>
      </div>
      {state.value.error && <Notice kind="error">{state.value.error}</Notice>}
      {preview.error ? <Notice kind="warning">{preview.error}</Notice> : <Preview moves={moves} />}
    </Dialog>
  );
}

function Preview({ moves }: { moves: Move[] }) {
  const [overlapping, unshared] = [moves.filter(({ overlaps }) => overlaps), moves.filter(({ unshares }) => unshares)];
  const when = ({ start, zone }: Placement, other: Placement) =>
    `${dateName(dateOf(start, zone), "dated")}, ${wallClock(start, zone, true)}${zone === other.zone ? "" : ` ${zoneName(zone)}`}`;
  return (
    <>
      {overlapping.length > 0 && (
        <Notice kind="warning">
          {count(overlapping.length, "clip")} would run alongside other footage, such as “{overlapping[0]?.overlaps}”.
          Time that two cameras saw counts once.
        </Notice>
      )}
      {unshared.length > 0 && (
        <Notice kind="warning">
          {count(unshared.length, "clip")} would leave a day that you share, and be private until you share again.
        </Notice>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard's focus. */}
      <ul class="lines moves small" aria-label="Preview" tabIndex={0}>
        {moves.slice(0, mostListed).map((move) => (
          <li key={move.recording}>
            <strong class="truncate">{move.name}</strong>
            <span class="muted figures">{when(move.from, move.to)}</span>
            <ArrowRight role="img" aria-label="becomes" />
            <span class={changesSomething(move) ? "figures" : "muted"}>
              {changesSomething(move) ? when(move.to, move.from) : "No change"}
            </span>
          </li>
        ))}
        {moves.length > mostListed && <li class="muted">And {moves.length - mostListed} more</li>}
      </ul>
    </>
  );
}
