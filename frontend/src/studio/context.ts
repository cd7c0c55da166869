import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Commands, Episode, State } from "../engine/bridge";
import type { Engine } from "../engine/client";
import { activityColour, type Stretch, toast, toastError } from "../ui";

export const noneOfThese = "None of these";

/** What every part of the Studio works with, once the engine is ready. */
export class Session {
  constructor(
    readonly engine: Engine,
    readonly state: State,
  ) {}

  /** Returns the colour of the activity of that name, or grey for null. */
  colour = (label: string | null): string =>
    activityColour(this.state.project.activities.find(({ name }) => name === label)?.colour);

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

type Command = { [Name in keyof Commands]: [Name, ...Parameters<Commands[Name]>] }[keyof Commands];

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("this component must be inside a SessionContext");
  return session;
}

/** Waits for some work, and shows its error if it fails. */
export function attempt(work: Promise<unknown>): Promise<void> {
  return work.then(() => {}, toastError);
}
