import { activityColour } from "../../ui";
import { categoryOf } from "./names";

/**
 * The everyday activities' colours: a row for each category, in the code book's order. In Oklab any two lie about 0.08
 * or more apart. Those of one category follow each other in a day, so they differ in hue too.
 */
const everydayColours = [
  ["#382", "#cb8", "#0ee", "#18d", "#949", "#bcf"],
  ["#b50", "#ad6", "#652", "#e84", "#0ab", "#fb3", "#925"],
  ["#2cf", "#087", "#ebf", "#b90", "#679"],
  ["#0c9", "#89f", "#05a", "#790", "#965", "#f8b"],
  ["#fbb", "#870"],
  ["#76b", "#adb", "#267", "#c99"],
  ["#d66", "#b6b"],
  ["#c8e", "#b46", "#8bc", "#064", "#648", "#797"],
  ["#930", "#9b5"],
];

/** How many of the Studio's colours a name that is in no list may draw from. */
const spareColours = 16;

/**
 * Returns a function that gives each activity its colour. An everyday activity has the same one in every Library, and
 * the account's own take the Studio's colours in their order.
 */
export function colouring(own: string[], everyday: string[]): (activity: string) => string {
  const colours = new Map<string, string>();
  for (const [category, names] of [...Map.groupBy(everyday, categoryOf).values()].entries()) {
    for (const [member, name] of names.entries()) {
      const colour = everydayColours[category]?.[member];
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
