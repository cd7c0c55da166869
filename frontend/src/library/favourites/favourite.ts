import type { Moment } from "../types";

/** The tag that makes a moment a favourite. */
export const favouriteTag = "favourite";

export const isFavourite = (moment?: Moment): boolean => moment?.tags?.includes(favouriteTag) ?? false;

/** Lists a moment's tags, but for the one that its star shows. */
export const otherTags = (moment: Moment): string[] => moment.tags?.filter((tag) => tag !== favouriteTag) ?? [];
