import { useLoad } from "../../ui";
import { activities } from "../activities/book";
import { levels } from "../activities/names";
import { call } from "../api";

/** Returns the activities to filter an owner's days by: the code book's and any that are proposed, with their categories. */
export function useActivityChoices(owner: number): string[] {
  const weeks = useLoad(() => call("results", { owner, from: "", to: "" }), [owner]).value?.weeks ?? [];
  const names = [...activities.value, ...weeks.flatMap((week) => week.activities.map(({ activity }) => activity))];
  const withCategories = names.flatMap((name) =>
    name.split(levels).map((_, depth, all) => all.slice(0, depth + 1).join(levels)),
  );
  return [...new Set(withCategories)].sort((a, b) => a.localeCompare(b));
}
