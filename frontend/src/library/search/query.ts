import { signal } from "@preact/signals";
import { pageSize } from "../hits/Pages";
import { periodInRoute } from "../Period";
import { href, numberIn, route, textIn } from "../route";
import type { Filter } from "../types";

/** Returns the search that the route describes. Without words or a picture, the newest hits come first. */
export function filterInRoute(): Filter {
  const [words, like] = [textIn("words").trim(), numberIn("like")];
  return {
    ...periodInRoute(),
    words,
    like,
    after: textIn("after"),
    before: textIn("before"),
    activity: textIn("activity"),
    tag: textIn("tag"),
    episodes: !words && !like,
    newestFirst: words ? textIn("sort") === "newest" : !like,
    offset: numberIn("offset"),
    limit: pageSize,
  };
}

export const noFilters = { from: "", to: "", after: "", before: "", activity: "", tag: "" };

export const isFiltered = (filter: Filter): boolean =>
  Object.keys(noFilters).some((key) => filter[key as keyof typeof noFilters]);

/** Counts the moves through the browser's history. A field that keeps its own text is made anew at each. */
export const visits = signal(0);

addEventListener("hashchange", () => visits.value++);

/** Changes part of the search, as a step that Back undoes. */
export function visit(values: Record<string, string | number>): void {
  location.hash = href({ ...Object.fromEntries(route.peek()), offset: 0, ...values });
}

/** Searches for words. A question such as "When did I last cook?" is answered with the newest hit first. */
export function searchFor(text: string): void {
  const words = text.trim();
  visit({ words, like: 0, ...(/^when\b.*\blast\b/i.test(words) && { sort: "newest" }) });
}
