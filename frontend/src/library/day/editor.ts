import { signal } from "@preact/signals";
import { count, toast } from "../../ui";
import { prepare, shortName } from "../activities/book";
import { noActivity } from "../activities/names";
import { call } from "../api";
import { changes, inTurn, save } from "../edits";
import { isFavourite } from "../favourites/favourite";
import { dayHref, href } from "../route";
import { dateName, wallSpan } from "../time";
import type { Day, DayEvent, Edit, Mark, Span } from "../types";
import { Cursor, hull, overlaps } from "./cursor";
import type { Erasure } from "./Deletion";
import { DayData } from "./data";

export type Panel = "viewer" | "tags" | "share" | "recordings" | "compare" | "video" | "keys";

/** One open day: its data, the cursor, and all that keys and buttons can do there. */
export class DayEditor {
  readonly data: DayData;
  readonly cursor: Cursor;
  readonly panel = signal<Panel>();
  /** What the user is being asked whether to delete. */
  readonly deleting = signal<Erasure>();
  /** The stretches that the user has unfolded, or for a study's wearer folded. */
  private readonly toggled = signal<Span[]>([]);
  /** Counts deletions. It goes into a video's address, so that the player drops what it has loaded. */
  readonly erasures = signal(0);

  constructor(day: Day) {
    this.data = new DayData(day);
    this.cursor = new Cursor(this.data.view);
  }

  get isOwn(): boolean {
    return this.data.view.value?.access === "own";
  }

  /** Whether the user may delete, tag and compare its pictures, as its owner, a study's lead and its wearer may. */
  get keeps(): boolean {
    return this.setsClocks || this.data.view.value?.access === "wearing";
  }

  get setsClocks(): boolean {
    return this.isOwn || this.data.view.value?.access === "leading";
  }

  get canEdit(): boolean {
    return !["labels", "wearing"].includes(this.data.view.value?.access ?? "");
  }

  get zone(): string {
    return this.data.view.value?.zone ?? "UTC";
  }

  /** Labels the target, and moves on to what follows it. An empty activity clears the label and stays. */
  label = (activity: string): void => {
    const target = this.cursor.target.value;
    if (!target || !this.canEdit) return;
    if (this.clearIn(target).length === 0) {
      toast("Dark and covered time never counts as an activity.");
      return;
    }
    const when = wallSpan(target, this.zone);
    this.edit(
      "label",
      [{ ...target, activity }],
      activity ? `label ${when} as ${shortName(activity)}` : `clear ${when}`,
      this.isOwn ? prepare(activity) : undefined,
    );
    if (activity) this.advance(target);
  };

  /** Lists the proposals within a span. */
  proposalsIn(span = this.cursor.target.value): Mark[] {
    if (!span) return [];
    return this.clearIn(span).flatMap(({ start, end, activity, proposed }) =>
      proposed && activity ? [{ start: Math.max(start, span.start), end: Math.min(end, span.end), activity }] : [],
    );
  }

  accept = (span = this.cursor.target.value): void => {
    const marks = this.proposalsIn(span);
    if (!span || marks.length === 0 || !this.canEdit) return;
    const isDay = span === this.data.view.value;
    const where = isDay ? `on ${dateName(this.data.day.date, "medium")}` : `in ${wallSpan(span, this.zone)}`;
    this.edit("accept", marks, `accept ${count(marks.length, "proposal")} ${where}`);
    if (!isDay) this.advance(span);
  };

  /** Marks all that no person has labelled in the video at the cursor, on this day, as no activity. */
  finishVideo = (): void => {
    const video = this.cursor.recording.value;
    if (!video) return;
    const marks = this.clearIn(video)
      .filter(({ recording, activity, proposed }) => recording === video.id && (!activity || proposed))
      .map(({ start, end }) => ({ start, end, activity: noActivity }));
    if (marks.length > 0) this.edit("accept", marks, `mark the rest of ${video.name} as no activity`);
    else toast(`All of ${video.name} has a label already.`);
  };

  /** Cuts at the cursor, or at both ends of the range. */
  split = (): void => {
    const { range, event, time } = this.cursor;
    if (!event.value) return;
    if (!range.value && this.cursor.isAtEdge) {
      toast("Move to the first picture of the new event, then split.");
      return;
    }
    const cuts = range.value ? [range.value.start, range.value.end] : [time.value];
    const marks = cuts.map((start) => ({ start, end: start + 1, activity: "" }));
    this.edit("split", marks, `split ${wallSpan(event.value, this.zone)}`);
  };

  /** Joins the events of the range, or the event at the cursor with the next. */
  merge = (): void => {
    const { range, event, events } = this.cursor;
    const next = event.value && events.value[events.value.indexOf(event.value) + 1];
    const span = range.value ?? (event.value && next && hull(event.value, next));
    if (!span) return;
    this.edit("merge", [{ ...span, activity: "" }], `merge ${wallSpan(span, this.zone)}`);
    this.cursor.choose(undefined);
    this.cursor.go(span.start);
  };

  /** Goes through the events that have no proposal, the longest first, and then the proposals, the least certain first. */
  nextToCheck = (): void => {
    const unchecked = this.cursor.events.value.filter(
      ({ view, activity, proposed }) => view === "clear" && (proposed || !activity),
    );
    unchecked.sort((a, b) => (a.confidence ?? 0) - (b.confidence ?? 0) || b.end - b.start - (a.end - a.start));
    const here = unchecked.findIndex(
      ({ start }) => start === this.lastChecked && start === this.cursor.event.value?.start,
    );
    const next = unchecked[(here + 1) % unchecked.length];
    this.lastChecked = next?.start;
    if (next) this.cursor.goToEvent(next);
    else toast("This day has nothing left to check.");
  };
  private lastChecked?: number;

  /** Reports whether an event shows its every picture. A study's wearer must see all that they release, so theirs do from the start. */
  isUnfolded(event: Span): boolean {
    return this.toggled.value.some((span) => overlaps(span, event)) !== (this.data.view.value?.access === "wearing");
  }

  toggleFold = (event: Span | undefined = this.cursor.event.value): void => {
    if (!event) return;
    const others = this.toggled.value.filter((span) => !overlaps(span, event));
    this.toggled.value = others.length < this.toggled.value.length ? others : [...others, event];
  };

  /** Makes the moment at the cursor a favourite, or no longer one. */
  toggleFavourite = (): void => {
    const id = this.cursor.moment.value?.id;
    if (!id || !this.keeps) return;
    void inTurn(async () => {
      const favourite = !isFavourite(this.cursor.moments.value.find((moment) => moment.id === id));
      await call("set-favourite", { moment: id, favourite }).finally(this.data.reload);
    });
  };

  findSimilar = (): void => {
    const moment = this.cursor.moment.value;
    if (!moment || !this.keeps) return;
    this.leaveBookmark();
    location.hash = href({ view: "search", like: moment.id });
  };

  deleteMoment = (): void => {
    const moment = this.cursor.moment.value;
    const { kind } = this.cursor.recordings.value.find(({ id }) => id === moment?.recording) ?? {};
    const name = kind === "video" ? "this second of video" : "this photo";
    if (moment && this.keeps) this.deleting.value = { name, footage: { moment: moment.id } };
  };

  /** Deletes the range, or else the event at the cursor, from every recording. */
  deleteTarget = (): void => {
    const { target, range } = this.cursor;
    if (target.value) this.deleteSpan(range.value ? "the selection" : "this event", target.value);
  };

  /** Deletes a time from one recording, or from all of them. The name is what the question calls it. */
  deleteSpan(name: string, { start, end }: Span, recording = 0): void {
    if (this.keeps) this.deleting.value = { name, footage: { start, end, recording } };
  }

  /** Takes what has been deleted off the page. */
  async showDeletion(): Promise<void> {
    this.cursor.choose(undefined);
    await this.data.reload();
    this.erasures.value++;
    changes.value++;
  }

  /** Has the browser's Back button return to the cursor. */
  private leaveBookmark(): void {
    history.replaceState(null, "", dayHref(this.data.day, this.cursor.time.value));
  }

  private clearIn(span: Span): DayEvent[] {
    return this.cursor.events.value.filter((event) => event.view === "clear" && overlaps(event, span));
  }

  private advance(past: Span): void {
    const [next] = this.clearIn({ start: past.end, end: Number.POSITIVE_INFINITY });
    this.cursor.choose(undefined);
    this.cursor.go(next ? Math.max(next.start, past.end) : past.start);
  }

  private edit(verb: Edit["verb"], marks: Mark[], what: string, added?: string): void {
    if (!this.canEdit) return;
    const bare = marks.map(({ start, end, activity }) => ({ start, end, activity }));
    void save(
      { ...this.data.day, verb, marks: bare, seen: this.data.view.value?.revision ?? 0 },
      what,
      this.zone,
      added,
    );
  }
}
