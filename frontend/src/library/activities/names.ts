/** Joins the levels of an activity's name, as in "food;drink". */
export const levels = ";";

export const leafOf = (activity: string): string => activity.slice(activity.lastIndexOf(levels) + 1);

/** Formats the levels above an activity, such as "motion › walking". */
export const parentsOf = (activity: string): string => activity.split(levels).slice(0, -1).join(" › ");

export const fullName = (activity: string): string => activity.replaceAll(levels, " › ");
