import { signal } from "@preact/signals";
import { messageOf } from "../../ui";
import { call } from "../api";
import type { Day, DayView } from "../types";

/** A day as the server last told it, kept fresh as labels, proposals and footage change. */
export class Sheet {
  readonly view = signal<DayView>();
  readonly error = signal("");
  readonly learning = signal(false);
  /** Counts the times that proposals have been renewed. */
  readonly lessons = signal(0);
  private asked = 0;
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
    const turn = ++this.asked;
    try {
      const view = await call(whole ? "timeline" : "events", this.day);
      const last = this.view.peek();
      // An answer that a later one overtook has old events, though its moments still count.
      const newest = turn === this.asked || !last ? view : last;
      this.view.value = { ...newest, moments: whole || !last ? view.moments : last.moments };
      this.error.value = "";
      if (newest.stale) void this.propose();
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }

  /** Has the server learn, one round at a time, so that edits made meanwhile share the next. */
  private async propose(): Promise<void> {
    if (this.learning.peek() || this.closed) return;
    this.learning.value = true;
    const turn = this.asked;
    try {
      const view = await call("propose", this.day);
      this.learning.value = false;
      this.lessons.value++;
      if (turn !== this.asked) return this.refresh();
      this.view.value = { ...view, moments: this.view.peek()?.moments ?? [] };
    } catch (error) {
      this.learning.value = false;
      this.error.value = messageOf(error);
    }
  }
}
