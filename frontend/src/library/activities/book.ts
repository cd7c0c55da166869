import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { activityColour, hasWeights, toast, toastError } from "../../ui";
import { call, isGone } from "../api";
import { changes, inTurn } from "../edits";
import { within } from "../route";
import { colouring } from "./colours";
import { fullName, leafOf, noActivity } from "./names";

/** The activities of the account whose days are on show. Their order gives them their keys and colours. */
export const activities = signal<string[]>([]);

/** The everyday activities that may be proposed on that account's days. There are none while they are turned off. */
export const everyday = signal<string[]>([]);

/** What can be labelled with: the account's activities and, where they can be proposed, the everyday ones. */
export const offered = computed(() => [
  ...new Set([...activities.value, ...(hasWeights("picture") ? everyday.value : [])]),
]);

const loaded = signal(false);
let shownOwner = 0;
let shownWithin = 0;

export async function loadActivities(owner = shownOwner): Promise<void> {
  // Until the answer comes, the keys must not label with another account's activities.
  const place = within.peek();
  if (owner !== shownOwner || place !== shownWithin) activities.value = [];
  [shownOwner, shownWithin] = [owner, place];
  const [own, general] = await Promise.all([call("activities", owner), call("everyday", owner)]).catch((error) => {
    // The owner shares nothing any more, which each view says in its own words.
    if (isGone(error)) return [[], []];
    throw error;
  });
  if (owner !== shownOwner || place !== shownWithin) return;
  activities.value = own;
  everyday.value = general;
  loaded.value = true;
}

/** Keeps `activities` to those of an owner. */
export function useActivities(owner: number): void {
  useEffect(() => void loadActivities(owner).catch(toastError), [owner, changes.value]);
}

/** The activities that take a colour and may take a key, which "no activity" does not. */
const named = computed(() => activities.value.filter((name) => name !== noActivity));

const colours = computed(() => colouring(named.value, everyday.value));

/** Returns an activity's CSS colour. It is grey until the lists have come, so that no colour changes before the eye. */
export function colourOf(activity = ""): string {
  if (activity === noActivity) return "var(--muted)";
  return activity && loaded.value ? colours.value(activity) : activityColour(undefined);
}

const byLeaf = computed(() => Map.groupBy(offered.value, leafOf));

/** Names an activity by its last level, or in full if another activity ends the same. */
export function shortName(activity: string): string {
  const leaf = leafOf(activity);
  return byLeaf.value.get(leaf)?.some((other) => other !== activity) ? fullName(activity) : leaf;
}

/** Lists the activities that have the keys 1 to 9. */
export const keyed = (): string[] => named.value.slice(0, 9);

/** Binds the keys 1 to 9 to the first nine activities, 0 to no label and X to no activity. */
export function activityKeys(label: (activity: string) => unknown): Record<string, () => unknown> {
  const names = ["", ...keyed()];
  const press = (key: number, name = names[key]) =>
    name === undefined
      ? toast(`The key ${key} has no activity${within.value ? "." : " yet. Press L, and type a name."}`)
      : label(name);
  const digits = Object.fromEntries(Array.from({ length: 10 }, (_, key) => [key, () => press(key)]));
  return { ...digits, x: () => label(noActivity) };
}

/**
 * Adds an activity to the end of one's own code book if it is new, so that the others keep their keys and colours.
 * It returns the activity if it was new. A study's code book never grows this way.
 */
export function prepare(activity: string): string | undefined {
  if (within.value || !activity || activity === noActivity || activities.value.includes(activity)) return undefined;
  // Activities that came with imported labels are listed after the code book, so they must join it first.
  const names = [...keyed(), activity];
  activities.value = [...activities.value, activity];
  void inTurn(() => call("add-activities", names, 0));
  return activity;
}
