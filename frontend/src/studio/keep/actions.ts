import type { State } from "../../engine/types";
import { confirm, count, download, needWeights } from "../../ui";
import { attempt, type Session } from "../context";

/** Opens a project file or a model file as a new project. */
export function importFile({ run }: Session, file: File): Promise<void> {
  return run("importFile", { file });
}

/** Saves the open project, or its model alone, to the user's downloads. */
export function exportFile({ engine }: Session, command: "exportProject" | "exportModel"): Promise<void> {
  return attempt(engine.send(command).then(download));
}

/** Says which takes no other network could read, as nobody has their pictures; or returns "". */
function losses({ project, room }: State): string {
  const erased = project.takes.filter(({ pictures, origin }) => !pictures && !(room && origin === "room")).length;
  const lost = erased > 0 ? [`${count(erased, "take")} without pictures`] : [];
  for (const { name, status, stranded } of room?.pupils ?? []) {
    if (stranded > 0) lost.push(`${count(stranded, "take")} that ${name} handed in before leaving`);
    const sent = project.takes.filter(({ origin, performer }) => origin === "room" && performer === name).length;
    if (status === "away" && sent > stranded) {
      lost.push(`${count(sent - stranded, "take")} of ${name}’s unless that device comes back`);
    }
  }
  return lost.length > 0 ? `Switching drops ${new Intl.ListFormat("en-GB").format(lost)}.` : "";
}

/** Changes the project's network, after asking if that drops takes or needs a download. `agreed` is called as the change begins. */
export async function switchNetwork({ state, run }: Session, name: string, agreed?: () => void): Promise<void> {
  const lost = losses(state);
  const text = `${lost} To keep a copy, export the project first.`;
  if (lost && !(await confirm({ title: "Drop takes?", text, action: "Drop and switch", danger: true }))) return;
  const words = state.backbones.some((backbone) => backbone.name === name && backbone.words);
  if (words && !(await needWeights("picture"))) return;
  agreed?.();
  await run("setBackbone", { name });
}
