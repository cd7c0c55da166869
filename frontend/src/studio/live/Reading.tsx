import type { Live } from "../../engine/types";
import { Bars, Timeline } from "../../ui";
import { useSession } from "../context";

/** How far back the timeline reaches, which is as far as a mistake can be corrected. */
export const recentSeconds = 30;

const mostBars = 6;
/** The most bars where the everyday activities stand beside the user's own, and the fewest of them that go to those. */
const beside = { most: 5, fewestEveryday: 2 };

/** The live label over its scores. */
export function Reading() {
  const { engine, state, colour, none } = useSession();
  const reading = engine.live.value?.reading;
  const waiting = state.source ? (state.source.stalled ? "No answer" : "Looking…") : "Ready";
  const text = reading ? (reading.label ?? none) : waiting;
  return (
    <div class="reading" style={{ "--colour": colour(reading?.label ?? null), "--letters": text.length }}>
      <p class="reading-label" role="status" aria-label="Live label" data-quiet={!reading?.label || undefined}>
        <span>{text}</span>
      </p>
      <Scores reading={reading} />
    </div>
  );
}

/**
 * A bar for each of the user's activities, in the project's order so that none jumps about; of many, only the likeliest.
 * The likeliest few everyday activities follow, by their scores.
 */
export function Scores({ reading }: { reading?: Live["reading"] }) {
  const { state, colour, place, everyday, none } = useSession();
  const bars = (state.model?.labels ?? [])
    .map((label, index) => ({
      label,
      colour: colour(label),
      share: reading?.scores[index] ?? 0,
      strong: label === reading?.label,
    }))
    .sort((a, b) => place(a.label) - place(b.label));
  const ranked = bars.toSorted((a, b) => b.share - a.share);
  const others = ranked.filter(({ label }) => everyday.some(({ name }) => name === label));
  const room = others.length > 0 ? beside.most - beside.fewestEveryday : mostBars;
  const own = ranked.filter((bar) => !others.includes(bar)).slice(0, room);
  const last = { label: none, colour: colour(null), share: reading?.none ?? 0, strong: reading?.label === null };
  const shown = [...bars.filter((bar) => own.includes(bar)), ...others.slice(0, beside.most - own.length), last];
  return <Bars label="Scores" bars={reading ? shown : shown.map((bar) => ({ ...bar, text: "–" }))} />;
}

/** The latest episodes, scrolling to the left. With onMoment, one of their moments can be picked. */
export function RecentTimeline({ moment, onMoment }: { moment?: number; onMoment?: (time: number) => void }) {
  const { engine, stretch } = useSession();
  const { time = recentSeconds, episodes = [] } = engine.live.value ?? {};
  const start = time - recentSeconds;
  return (
    <Timeline
      label={`The last ${recentSeconds} seconds`}
      start={start}
      end={time}
      origin={time}
      stretches={episodes.map(stretch)}
      cursor={onMoment && (moment !== undefined && moment >= start ? moment : time)}
      format={(at) => (Math.round(time - at) === 0 ? "now" : `${Math.round(time - at)} s ago`)}
      onSeek={onMoment}
    />
  );
}
