import { useSignal } from "@preact/signals";
import { SearchIcon, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button, Empty, IconButton } from "../../ui";
import { useActivities } from "../activities/book";
import { addressOf, call } from "../api";
import { useKeys } from "../keys";
import { Filters } from "./Filters";
import { Matches } from "./Matches";
import { filterInRoute, isFiltered, searchFor, visit } from "./query";
import "./search.css";

const examples = ["washing the dishes", "driving a car", "working at a laptop", "walking in a park", "a cup of coffee"];

/** One box over all days. The route holds the words, the filters and the order. */
export function Search() {
  const filter = filterInRoute();
  useActivities(filter.owner);
  return (
    <div class="search stack">
      <h1 class="unseen">Search</h1>
      <Box words={filter.words ?? ""} like={filter.like} />
      <Filters filter={filter} />
      {filter.words || filter.like || isFiltered(filter) ? (
        // The key drops the last search's hits and ticks at once, however long the next one takes.
        <Matches key={JSON.stringify(filter)} filter={filter} />
      ) : (
        <Empty
          icon={SearchIcon}
          title="Find any moment of your days"
          text="Describe what the camera saw, in your own words and language, or choose a filter above."
        >
          {examples.map((example) => (
            <Button key={example} class="chip" size="small" onClick={() => searchFor(example)}>
              {example}
            </Button>
          ))}
        </Empty>
      )}
    </div>
  );
}

function Box({ words, like }: { words: string; like?: number }) {
  const input = useRef<HTMLInputElement>(null);
  const text = useSignal(words);
  useLayoutEffect(() => {
    text.value = words;
  }, [words]);
  // With hits on show, the keys are for labelling them.
  useEffect(() => void (words || like || input.current?.focus()), []);
  useKeys({ "/": () => input.current?.select() });

  const type = (value: string) => {
    if (text.value === words) call("prepare-search").catch(() => {}); // the search itself reports any failure
    text.value = value;
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.value.trim()) input.current?.blur();
    if (text.value.trim() || !like) searchFor(text.value);
  };
  const clear = () => {
    text.value = "";
    visit({ words: "", like: 0 });
    input.current?.focus();
  };
  return (
    <search>
      <form class="search-box" onSubmit={submit}>
        <SearchIcon aria-hidden />
        {like ? (
          <span class="search-like">
            <img src={addressOf.thumbnail(like)} alt="" />
            Moments like this
          </span>
        ) : null}
        <input
          ref={input}
          aria-label="Words to search for"
          placeholder={like ? "" : "When did I last wash the dishes?"}
          autocomplete="off"
          enterkeyhint="search"
          dir="auto"
          value={text.value}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
        {text.value || like ? <IconButton icon={X} label="Clear the search" size="small" onClick={clear} /> : null}
        <Button kind="primary" type="submit">
          Search
        </Button>
      </form>
    </search>
  );
}
