import { download, toast } from "../../ui";
import { attempt, type Session } from "../context";

/** Opens a project file or a model file as a new project. */
export function importFile({ engine }: Session, file: File): Promise<void> {
  return attempt(engine.send("importFile", { file }).then(() => toast(`Opened ${file.name} as a new project`)));
}

/** Saves the open project, or its model alone, to the user's downloads. */
export function exportFile({ engine }: Session, command: "exportProject" | "exportModel"): Promise<void> {
  return attempt(engine.send(command).then(download));
}
