/** Joins the levels of an activity's name, as in "food;drink". */
export const levels = ";";

export const leafOf = (activity: string): string => activity.slice(activity.lastIndexOf(levels) + 1);

/** Returns the levels above an activity, such as "motion;walking". */
export const categoryOf = (activity: string): string => activity.split(levels).slice(0, -1).join(levels);

export const fullName = (activity: string): string => activity.replaceAll(levels, " › ");

/** Writes a typed name as the server will store it: without empty levels or spare spaces. */
export function tidy(typed: string): string {
  const parts = typed.normalize().split(levels);
  return parts.flatMap((part) => part.trim().replace(/\s+/g, " ") || []).join(levels);
}

/** The label of time in which there is nothing to label, as against time that nobody has looked at. */
export const noActivity = "no activity";
