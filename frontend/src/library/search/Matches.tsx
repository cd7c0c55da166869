import { useSignal } from "@preact/signals";
import { Hourglass, SearchX } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button, count, Empty, Loaded, Notice, Segmented, useLoad, WeightsPrompt, weights } from "../../ui";
import { call, Refusal } from "../api";
import { changes, UndoButtons, undoKeys } from "../edits";
import { Hits } from "../hits/Hits";
import { Pages } from "../hits/Pages";
import { useKeys } from "../keys";
import { amend, href } from "../route";
import type { Filter, Found } from "../types";
import { isFiltered, noFilters, visit } from "./query";

const orders = [
  { value: "", label: "Best match" },
  { value: "newest", label: "Newest" },
];

/** What one search has found. */
export function Matches({ filter }: { filter: Filter }) {
  /** Set once the server has found no fault with the words, but could not read them. */
  const unread = useSignal(false);
  const load = useLoad(async () => {
    try {
      return await call("search", filter);
    } catch (error) {
      unread.value = error instanceof Refusal && error.status === 503;
      throw error;
    }
  }, [changes.value]);
  const textTower = load.error && unread.value ? weights.value?.text.state : undefined;
  useEffect(() => void (textTower === "ready" && load.reload()), [textTower]);

  if (textTower && textTower !== "ready" && textTower !== "off") return <Downloads />;
  if (!load.value && !load.error) return <Searching />;
  return (
    <Loaded load={load}>
      {(found) =>
        found.hits.length === 0 ? (
          <Nothing filter={filter} found={found} />
        ) : (
          <>
            <div class="row search-summary">
              <Summary filter={filter} found={found} />
              {filter.owner === 0 && <UndoButtons />}
              {filter.words && found.weak < found.total && (
                <Segmented
                  label="Order"
                  value={filter.newestFirst ? "newest" : ""}
                  options={orders}
                  onChange={(sort) => amend({ sort })}
                />
              )}
            </div>
            {found.unindexed > 0 && <Notice kind="warning">{unindexedText(found)}</Notice>}
            {found.unindexed > 0 && <PictureDownload />}
            <Hits found={found} owner={filter.owner} purpose="search" />
            <Pages offset={filter.offset} total={found.total} />
          </>
        )
      }
    </Loaded>
  );
}

function Summary({ filter: { words, like }, found }: { filter: Filter; found: Found }) {
  const good = found.total - found.weak;
  if (good === 0) {
    return (
      <Notice>
        <p>
          <strong>
            Nothing matches “<bdi>{words}</bdi>” well.
          </strong>{" "}
          These are only the closest. Try describing what the camera would see.
        </p>
      </Notice>
    );
  }
  let order = ", newest first";
  if (like) order = ", the most alike first";
  if (words) order = good === 1 ? " matches well" : " match well";
  return (
    <p class="grow" role="status">
      <strong>{count(good, "stretch", "stretches")}</strong>
      <span class="muted">{order}</span>
    </p>
  );
}

function Downloads() {
  return (
    <>
      <WeightsPrompt tower="text">
        Searching by words of your own needs the network that reads them. The filters work without it.
      </WeightsPrompt>
      <PictureDownload />
    </>
  );
}

function PictureDownload() {
  return <WeightsPrompt tower="picture">Words find only the pictures that this network has indexed.</WeightsPrompt>;
}

function unindexedText({ unindexed, days }: Found): string {
  const which = days === 1 ? "This day is" : `${unindexed} of these ${days} days ${unindexed === 1 ? "is" : "are"}`;
  return `${which} not fully indexed yet, so words may miss some moments.`;
}

function Nothing({ filter, found }: { filter: Filter; found: Found }) {
  useKeys(undoKeys);
  if (found.total > 0) {
    return (
      <Empty icon={SearchX} title="No more hits" text="There are fewer than there were.">
        <Button onClick={() => amend({})}>Back to the first page</Button>
      </Empty>
    );
  }
  if (found.unindexed > 0) {
    return (
      <>
        <PictureDownload />
        <Empty icon={Hourglass} title="Nothing found yet" text={unindexedText(found)} />
      </>
    );
  }
  if (isFiltered(filter)) {
    return (
      <Empty icon={SearchX} title="Nothing passes these filters" text="Widen them, or search without them.">
        <Button onClick={() => visit(noFilters)}>Search without filters</Button>
      </Empty>
    );
  }
  return (
    <Empty icon={SearchX} title="Nothing to search yet" text="Import some photos or video first.">
      <a href={href({ view: "import" })}>Go to Import</a>
    </Empty>
  );
}

const placeholders = 10;

/** Holds the hits' place while they are on their way. */
function Searching() {
  return (
    <>
      <p class="row search-summary muted" role="status">
        Searching…
      </p>
      <div class="hits" data-purpose="search" aria-busy="true">
        <div class="hit-grid search-waiting">
          {Array.from({ length: placeholders }, (_, index) => (
            <div key={index} class="hit-picture" />
          ))}
        </div>
      </div>
    </>
  );
}
