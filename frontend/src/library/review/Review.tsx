import { SearchX } from "lucide-preact";
import { Button, count, Empty, Field, Loaded, Segmented, useLoad } from "../../ui";
import { useActivities } from "../activities/book";
import { ScoreLine } from "../activities/Models";
import { fullName } from "../activities/names";
import { call } from "../api";
import { changes, undoKeys } from "../edits";
import { useActivityChoices } from "../hits/choices";
import { Hits } from "../hits/Hits";
import { Pages, pageSize } from "../hits/Pages";
import { useKeys } from "../keys";
import { PeriodFields, periodInRoute } from "../Period";
import { amend, numberIn, textIn } from "../route";

const sources = [
  { value: "unchecked", label: "To check" },
  { value: "proposed", label: "Proposed" },
  { value: "labelled", label: "Labelled" },
  { value: "unlabelled", label: "Unlabelled" },
  { value: "all", label: "All" },
];

const bands: Record<string, [number, number] | undefined> = {
  "Under 50%": [0, 0.5],
  "50% to 80%": [0.5, 0.8],
  "80% or more": [0.8, 1],
  "95% or more": [0.95, 1],
};

/** The events of all days that pass a filter. Unasked, these are the events to check, the least certain first. */
export function Review() {
  const period = periodInRoute();
  const source = textIn("source") || "unchecked";
  const checking = source === "unchecked" || source === "proposed";
  const [minConfidence, maxConfidence] = (checking && bands[textIn("confidence")]) || [0, 0];
  const filter = {
    ...period,
    activity: textIn("activity"),
    source: source === "all" ? "" : source,
    minConfidence,
    maxConfidence,
    leastCertainFirst: checking,
    offset: numberIn("offset"),
    limit: pageSize,
  };
  useActivities(period.owner);
  const found = useLoad(() => call("search", filter), [filter, changes.value]);
  const activities = useActivityChoices(period.owner);

  return (
    <>
      <div class="row spread">
        <div class="stack tight">
          <h1>Review</h1>
          <p class="muted">
            {found.value && count(found.value.total, source === "proposed" ? "proposal" : "event")}
            {source === "unchecked" && ": first those with no proposal, then the least certain."}
            {source === "proposed" && ", the least certain first. Correcting those teaches the most."}
          </p>
        </div>
        {period.owner === 0 && <ScoreLine version={found.value?.revision} />}
      </div>
      <div class="row filters">
        <Segmented label="Show" value={source} options={sources} onChange={(source) => amend({ source })} />
        <Choice name="activity" label="Activity" options={activities} format={fullName} />
        {checking && <Choice name="confidence" label="Confidence" options={Object.keys(bands)} />}
        <PeriodFields />
      </div>
      <Loaded load={found}>
        {(found) =>
          found.hits.length > 0 ? (
            <>
              <Hits found={found} owner={period.owner} purpose="review" relabelling={source === "labelled"} />
              <Pages offset={filter.offset} total={found.total} />
            </>
          ) : (
            <Nothing offset={filter.offset} source={source} />
          )
        }
      </Loaded>
    </>
  );
}

const nothingOf: Record<string, { title: string; text: string } | undefined> = {
  unchecked: { title: "Nothing to check", text: "Import more footage, or widen the filters." },
  proposed: {
    title: "No proposals",
    text: "Label a few events in any day and those like them are proposed here, or widen the filters.",
  },
};

function Nothing({ offset, source }: { offset: number; source: string }) {
  useKeys(undoKeys);
  return (
    <Empty icon={SearchX} {...(nothingOf[source] ?? { title: "No events like that", text: "Widen the filters." })}>
      {offset > 0 && <Button onClick={() => amend({})}>Back to the first page</Button>}
    </Empty>
  );
}

interface ChoiceProps {
  /** Its key in the route. */
  name: string;
  label: string;
  options: string[];
  format?: (option: string) => string;
}

function Choice({ name, label, options, format = String }: ChoiceProps) {
  return (
    <Field label={label}>
      <select value={textIn(name)} onChange={({ currentTarget }) => amend({ [name]: currentTarget.value })}>
        <option value="">Any</option>
        {options.map((option) => (
          <option key={option} value={option}>
            {format(option)}
          </option>
        ))}
      </select>
    </Field>
  );
}
