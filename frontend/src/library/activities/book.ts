import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { activityColour, toastError } from "../../ui";
import { call } from "../api";
import { changes, inTurn } from "../edits";

/** The activities of the account whose days are on show. Their order gives them their keys and colours. */
export const activities = signal<string[]>([]);

let shownOwner = 0;

export async function loadActivities(owner = shownOwner): Promise<void> {
  shownOwner = owner;
  const names = await call("activities", owner);
  if (owner === shownOwner) activities.value = names;
}

/** Keeps `activities` to those of an owner. */
export function useActivities(owner: number): void {
  useEffect(() => void loadActivities(owner).catch(toastError), [owner, changes.value]);
}

export const colourOf = (activity = ""): string => activityColour(activities.value.indexOf(activity));

/** Binds the keys 1 to 9 to the first nine activities, and 0 to none. */
export function activityKeys(label: (activity: string) => unknown): Record<string, () => unknown> {
  return Object.fromEntries(["", ...activities.value.slice(0, 9)].map((name, key) => [key, () => label(name)]));
}

/** Adds an activity to the end of one's own code book if it is new, so that the others keep their keys and colours. */
export function prepare(activity: string): void {
  if (!activity || activities.value.includes(activity)) return;
  activities.value = [...activities.value, activity];
  void inTurn(() => call("add-activities", [activity]));
}
