import { computed, effect, signal, untracked } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Engine } from "../engine/client";
import { Cancelled, type Commands } from "../engine/commands";
import type { Activity, Episode, Report, State } from "../engine/types";
import { activityColour, count, dismissErrors, noneOfThese, type Stretch, toast, toastError } from "../ui";

const mostSkipsNamed = 3;
/** A server keeps a network loaded for longer than this after its last use. */
const preparedMilliseconds = 10_000;

/** What every part of the Studio works with, once the engine is ready. */
export class Session {
  /** Always the latest. A component is drawn again only when a field that it read has changed. */
  readonly state: State;
  /** Who performs the takes that are made from now on. The name goes with its project, and with any erasure. */
  readonly performer = signal("");
  #preparedUntil = 0;

  constructor(
    readonly engine: Engine,
    first: State,
  ) {
    this.state = follow(engine, first);
    const scope = computed(() => `${this.state.project.id} ${this.state.erasures}`);
    scope.subscribe(() => {
      this.performer.value = "";
    });
  }

  /** The title of the project's backbone. */
  get network(): string {
    const { backbones, project } = this.state;
    return backbones.find(({ name }) => name === project.backbone)?.title ?? project.backbone;
  }

  /** The everyday activities that have no take, which share one card. */
  get everyday(): Activity[] {
    const { activities, takes } = this.state.project;
    const taught = new Set(takes.map(({ activity }) => activity));
    return activities.filter(({ id, everyday }) => everyday && !taught.has(id));
  }

  /** All other activities. */
  get own(): Activity[] {
    const everyday = new Set(this.everyday);
    return this.state.project.activities.filter((activity) => !everyday.has(activity));
  }

  /** What the page calls the answer that names no activity. */
  get none(): string {
    return this.nameOf(this.state.project.none) ?? noneOfThese;
  }

  /** Says that the server is reading some activity's words, and nothing stands in its way. */
  get readingWords(): boolean {
    const { phrases, connection } = this.state;
    return !!phrases && !phrases.needsDownload && !phrases.problem && connection.status === "open";
  }

  /** Readies the server for words that are about to be typed. Any failure shows once they have been. */
  prepareWords = (): void => {
    if (!this.state.project.words || performance.now() < this.#preparedUntil) return;
    this.#preparedUntil = performance.now() + preparedMilliseconds;
    this.engine.send("prepareWords").catch(() => {});
  };

  /** Returns the name of the activity with that id, or null if there is none. */
  nameOf = (activity: string | undefined): string | null =>
    this.state.project.activities.find(({ id }) => id === activity)?.name ?? null;

  /** Returns where the activity of that name stands in the project's order, or -1. */
  place = (label: string | null): number => this.state.project.activities.findIndex(({ name }) => name === label);

  /** Returns the colour of the activity of that name, or grey for null and for no activity. */
  colour = (label: string | null): string => {
    const { activities, none } = this.state.project;
    const activity = activities[this.place(label)];
    return activityColour(activity?.id === none ? undefined : activity?.colour);
  };

  /** Returns how a timeline draws an episode. */
  stretch = ({ start, end, label }: Episode): Stretch => ({
    start,
    end,
    label: label ?? this.none,
    colour: this.colour(label),
    look: label === null ? "gap" : "solid",
  });

  /** Runs a command, and shows what came of it. */
  run = (...[name, ...args]: Command): Promise<void> =>
    attempt((this.engine.send(name, ...args) as Promise<Report>).then(this.tell));

  /** Shows a command's report. Its offer to undo goes as soon as that is no longer the latest step. */
  tell = ({ text, step, skipped = [] }: Report): void => {
    if (skipped.length > 0) {
      const rest = skipped.length - mostSkipsNamed;
      const more = rest > 0 ? [`${count(rest, "more file")} skipped.`] : [];
      toastError([...skipped.slice(0, mostSkipsNamed), ...more].join("\n"));
    }
    if (!text) return;
    if (!step || step !== this.state.history.step) {
      toast(text);
      return;
    }
    const dismiss = toast(text, { label: "Undo", run: () => this.run("undo", { step }) });
    const stop = effect(() => {
      if (this.state.history.step === step) return;
      untracked(dismiss);
      stop();
    });
  };
}

/** Returns a view of the engine's state, which arrives whole, with a signal behind each field. */
function follow(engine: Engine, first: State): State {
  let latest = first;
  const state = {};
  for (const key of Object.keys(first) as (keyof State)[]) {
    // Equal text stops a change here, where an equal object would not.
    const text = computed(() => {
      latest = engine.state.value ?? latest;
      return JSON.stringify(latest[key]);
    });
    const field = computed(() => JSON.parse(text.value));
    Object.defineProperty(state, key, { get: () => field.value });
  }
  return state as State;
}

/** The name and the arguments of a command that gives a report. */
type Command = {
  [Name in keyof Commands]: ReturnType<Commands[Name]> extends Report ? [Name, ...Parameters<Commands[Name]>] : never;
}[keyof Commands];

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("this component must be inside a SessionContext");
  return session;
}

/** Waits for work that the user has just asked for. Earlier errors go, and its own shows if it fails. */
export function attempt(work: Promise<unknown>): Promise<void> {
  dismissErrors();
  return work.then(
    () => {},
    (error) => void (error instanceof Cancelled ? toast(error.message) : toastError(error)),
  );
}
