import { computed } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Commands, Episode, State } from "../engine/bridge";
import type { Engine } from "../engine/client";
import { activityColour, dismissErrors, noneOfThese, type Stretch, toast, toastError } from "../ui";

/** What every part of the Studio works with, once the engine is ready. */
export class Session {
  /** Always the latest. A component is drawn again only when a field that it read has changed. */
  readonly state: State;

  constructor(
    readonly engine: Engine,
    first: State,
  ) {
    this.state = follow(engine, first);
  }

  /** The title of the project's backbone. */
  get network(): string {
    const { backbones, project } = this.state;
    return backbones.find(({ name }) => name === project.backbone)?.title ?? project.backbone;
  }

  /** Returns the name of the activity with that id, or null if there is none. */
  nameOf = (activity: string | undefined): string | null =>
    this.state.project.activities.find(({ id }) => id === activity)?.name ?? null;

  /** Returns where the activity of that name stands in the project's order, or -1. */
  place = (label: string | null): number => this.state.project.activities.findIndex(({ name }) => name === label);

  /** Returns the colour of the activity of that name, or grey for null. */
  colour = (label: string | null): string => activityColour(this.state.project.activities[this.place(label)]?.colour);

  /** Returns how a timeline draws an episode. */
  stretch = ({ start, end, label }: Episode): Stretch => ({
    start,
    end,
    label: label ?? noneOfThese,
    colour: this.colour(label),
    look: label === null ? "gap" : "solid",
  });

  /** Runs a command, and shows its error if it fails. */
  run = (...command: Command): Promise<void> => attempt(this.#send(command));

  /** Runs a command, then says what was done and offers to undo it. */
  change = (done: string, ...command: Command): Promise<void> =>
    attempt(this.#send(command).then(() => toast(done, { label: "Undo", run: () => this.run("undo") })));

  #send([name, ...args]: Command): Promise<unknown> {
    return this.engine.send(name, ...args);
  }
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

type Command = { [Name in keyof Commands]: [Name, ...Parameters<Commands[Name]>] }[keyof Commands];

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("this component must be inside a SessionContext");
  return session;
}

/** Waits for work that the user has just asked for. Earlier errors go, and its own shows if it fails. */
export function attempt(work: Promise<unknown>): Promise<void> {
  dismissErrors();
  return work.then(() => {}, toastError);
}
