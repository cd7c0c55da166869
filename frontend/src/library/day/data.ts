import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../../ui";
import { call, isGone } from "../api";
import { changes, unsaved } from "../edits";
import type { Day, DayView } from "../types";

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Lists what the day's moments depend on. */
const footageOf = ({ access, footage, tagging, recordings }: DayView) => [access, footage, tagging, recordings];

/** A day as the server last told it, kept fresh as labels, proposals and footage change. */
export class DayData {
  readonly view = signal<DayView>();
  readonly error = signal("");
  /** Whether the day has been deleted, moved or is no longer shared. It then has no view. */
  readonly gone = signal(false);
  /** Counts the times that proposals have been renewed. */
  readonly renewals = signal(0);
  private readonly changesShown = signal(0);
  /** Whether the view has yet to show an edit, or the proposals that follow from it. */
  readonly busy = computed(
    () => unsaved.value > 0 || this.changesShown.value !== changes.value || Boolean(this.view.value?.stale),
  );
  private asked = 0;
  /** The latest request to which the server answered that there is no such day. */
  private goneAt = 0;
  private learning = false;
  private closed = false;

  constructor(readonly day: Day) {}

  /** Loads the day with its moments. */
  reload = (): Promise<void> => this.load(true);

  /** Loads what an edit can change. While footage is still arriving, that is everything. */
  refresh = (): Promise<void> => this.load(this.view.peek()?.analysing ?? true);

  close(): void {
    this.closed = true;
  }

  private async load(whole: boolean): Promise<void> {
    const [turn, changesMade] = [++this.asked, changes.peek()];
    try {
      const view = await call(whole ? "timeline" : "events", this.day);
      const last = this.view.peek();
      if (turn < this.goneAt) return;
      if (last && turn !== this.asked) {
        // A later answer has newer events, though perhaps no moments.
        if (whole) this.view.value = { ...last, moments: view.moments };
        return;
      }
      if (!whole && !(last && same(footageOf(view), footageOf(last)))) return this.reload();
      batch(() => {
        if (whole || !last) this.view.value = view;
        else if (!same(view, { ...last, moments: [] })) this.view.value = { ...view, moments: last.moments };
        this.changesShown.value = changesMade;
        this.error.value = "";
        this.gone.value = false;
      });
      if (view.stale) void this.learn();
    } catch (error) {
      this.fail(error, turn);
    }
  }

  /** Has the server learn, one round at a time, so that edits made meanwhile share the next. */
  private async learn(): Promise<void> {
    if (this.learning || this.closed) return;
    this.learning = true;
    const turn = this.asked;
    try {
      const view = await call("propose", this.day).finally(() => (this.learning = false));
      this.renewals.value++;
      if (turn !== this.asked) return this.refresh();
      const last = this.view.peek();
      if (!last || !same(footageOf(view), footageOf(last))) return this.reload();
      this.view.value = { ...view, moments: last.moments };
    } catch (error) {
      this.fail(error, turn);
    }
  }

  /** Keeps the day on show through a passing fault, but not once the server says that it is gone. */
  private fail(error: unknown, turn: number): void {
    if (!isGone(error)) {
      this.error.value = messageOf(error);
      return;
    }
    this.goneAt = Math.max(this.goneAt, turn);
    batch(() => {
      this.view.value = undefined;
      this.gone.value = true;
    });
  }
}
