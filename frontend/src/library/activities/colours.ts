import { activityColour } from "../../ui";
import { categoryOf } from "./names";

/**
 * A range of hues for each everyday category, in the code book's order, with a shade for each of its activities. In
 * Oklab any two lie at least 0.095 apart, and two of one category at least 0.11.
 */
const families = [
  ["#17e", "#bcf", "#2cf", "#04b", "#89d", "#569"],
  ["#a50", "#ca7", "#650", "#f70", "#fc9", "#ec0", "#980"],
  ["#5ef", "#0ac", "#0cb", "#066", "#488"],
  ["#0c6", "#adb", "#060", "#ae5", "#7a8", "#190"],
  ["#b49", "#fbd"],
  ["#74c", "#c9f", "#87f", "#547"],
  ["#f7c", "#807"],
  ["#e57", "#900", "#f99", "#b15", "#b87", "#855"],
  ["#ab0", "#670"],
];

/** How many of the Studio's colours a name that is in no list may draw from. */
const spareColours = 16;

/**
 * Returns a function that gives each activity its colour. An everyday activity has the same one in every Library, and
 * the account's own take the Studio's colours in their order.
 */
export function colouring(own: string[], everyday: string[]): (activity: string) => string {
  const colours = new Map<string, string>();
  for (const [family, names] of [...Map.groupBy(everyday, categoryOf).values()].entries()) {
    for (const [member, name] of names.entries()) {
      const colour = families[family]?.[member];
      if (colour) colours.set(name, colour);
    }
  }
  const others = own.filter((name) => !colours.has(name));
  for (const [index, name] of others.entries()) colours.set(name, activityColour(index));

  // A loaded model can propose other names. Each goes by its letters, so that it keeps its colour from page to page.
  const taken = new Set<number>();
  return (activity) => {
    const known = colours.get(activity);
    if (known) return known;
    let place =
      [...activity].reduce((sum, letter) => (31 * sum + (letter.codePointAt(0) ?? 0)) % 65_521, 0) % spareColours;
    while (taken.has(place)) place++;
    taken.add(place);
    const colour = activityColour(others.length + place);
    colours.set(activity, colour);
    return colour;
  };
}
