import type { Picked } from "../engine/commands";
import type { Session } from "./context";
import { review } from "./files/actions";
import { importFile } from "./keep/actions";
import { addFiles } from "./teach/actions";

/**
 * Takes files that were dropped on no place in particular: it imports a project or a model, teaches from a folder for
 * each activity, and looks at anything else.
 */
export function openDropped(session: Session, files: Picked[]): Promise<void> {
  const saved = files.find(({ path }) => /^[^/]*\.egolens(-project)?$/i.test(path));
  if (saved) return importFile(session, saved.file);
  const folders = new Set(files.map(({ path }) => path.replace(/[^/]*$/, "")));
  return folders.size > 1 ? addFiles(session, files) : review(session, files);
}
