import { needWeights } from "../../ui";
import { attempt, type Session } from "../context";
import { switchNetwork } from "../keep/actions";

/** Turns words on, after asking for their download, or off. Either way the takes are read again. */
export async function setWords(session: Session, on: boolean): Promise<void> {
  const backbone = session.state.backbones.find(({ words, usual }) => (on ? words : usual));
  if (backbone) await switchNetwork(session, backbone.name);
}

/** Adds the everyday activities, and turns words on if need be. It does nothing if the user declines a step. */
export async function addEveryday(session: Session): Promise<void> {
  const { engine, state } = session;
  if (!state.project.words) await setWords(session, true);
  if (state.project.words && (await needWeights("picture"))) await attempt(engine.send("setEveryday", { on: true }));
}
