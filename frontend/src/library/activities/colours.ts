import { activityColour } from "../../ui";
import { categoryOf } from "./names";

/**
 * A range of hues for each everyday category, in the code book's order, with a shade for each of its activities. In
 * Oklab any two lie about 0.08 or more apart, and two of one category 0.1.
 */
const families = [
  ["#18d", "#bcf", "#2cf", "#05a", "#89f", "#679"],
  ["#b50", "#cb8", "#652", "#e84", "#870", "#fb3", "#b90"],
  ["#0ee", "#0ab", "#087", "#267", "#8bc"],
  ["#0c9", "#adb", "#064", "#ad6", "#797", "#382"],
  ["#925", "#f8b"],
  ["#76b", "#648", "#c8e", "#ebf"],
  ["#949", "#b6b"],
  ["#d66", "#b46", "#fbb", "#930", "#965", "#c99"],
  ["#9b5", "#790"],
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
