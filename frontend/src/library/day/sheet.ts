import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../../ui";
import { call } from "../api";
import { changes, unsaved } from "../edits";
import type { Day, DayView } from "../types";

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** A day as the server last told it, kept fresh as labels, proposals and footage change. */
export class Sheet {
  readonly view = signal<DayView>();
  readonly error = signal("");
  /** Counts the times that proposals have been renewed. */
  readonly lessons = signal(0);
  private readonly changesShown = signal(0);
  /** Whether the view has yet to show an edit, or the proposals that follow from it. */
  readonly busy = computed(
    () => unsaved.value > 0 || this.changesShown.value !== changes.value || Boolean(this.view.value?.stale),
  );
  private asked = 0;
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
      if (last && turn !== this.asked) {
        // A later answer has newer events, though perhaps no moments.
        if (whole) this.view.value = { ...last, moments: view.moments };
        return;
      }
      if (!whole && !same(view.recordings, last?.recordings)) return this.reload();
      batch(() => {
        if (whole || !last) this.view.value = view;
        else if (!same(view, { ...last, moments: [] })) this.view.value = { ...view, moments: last.moments };
        this.changesShown.value = changesMade;
        this.error.value = "";
      });
      if (view.stale) void this.learn();
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }

  /** Has the server learn, one round at a time, so that edits made meanwhile share the next. */
  private async learn(): Promise<void> {
    if (this.learning || this.closed) return;
    this.learning = true;
    const turn = this.asked;
    try {
      const view = await call("propose", this.day).finally(() => (this.learning = false));
      this.lessons.value++;
      if (turn !== this.asked) return this.refresh();
      this.view.value = { ...view, moments: this.view.peek()?.moments ?? [] };
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }
}
