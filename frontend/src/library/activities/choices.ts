import { leafOf } from "./names";

/**
 * Lists what a picker offers for a typed name. The first is what Enter saves: the activity that has that very name, or
 * else the name itself, as a new activity. Activities that merely hold the text follow, the closest first.
 */
export function choicesFor(typed: string, activities: string[]): string[] {
  if (!typed) return activities;
  const wanted = typed.toLowerCase();
  const similar = activities.filter((name) => name.toLowerCase().includes(wanted));
  const sole = (fits: (name: string) => boolean) => {
    const [first, second] = similar.filter(fits);
    return second === undefined ? first : undefined;
  };
  const meant =
    sole((name) => name === typed) ??
    sole((name) => name.toLowerCase() === wanted) ??
    sole((name) => leafOf(name).toLowerCase() === wanted) ??
    typed;
  const distance = (name: string) => Number(!leafOf(name).toLowerCase().startsWith(wanted));
  return [meant, ...similar.filter((name) => name !== meant).sort((a, b) => distance(a) - distance(b))];
}
