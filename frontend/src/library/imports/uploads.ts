import { signal } from "@preact/signals";
import { type Picked, toastError } from "../../ui";
import { call, Refusal, send } from "../api";
import type { ImportOptions } from "../types";
import { loadReports } from "./reports";

const atOnce = 3;

// The user may have gone on to a place whose imports they cannot see, which must not stop an upload.
const showReports = () => loadReports().catch(() => {});

/** The share of each import's bytes that this page has sent, for as long as it is sending them. */
export const uploads = signal<Record<number, number | undefined>>({});

addEventListener("beforeunload", (event) => {
  if (Object.values(uploads.value).some((share) => share !== undefined)) event.preventDefault();
});

/** Uploads files as a new import. It goes on while other views of the Library are shown. */
export async function upload(files: Picked[], options: Partial<ImportOptions>, wearer?: number): Promise<void> {
  const id = await call("begin-import", { ...options, files: files.length }, wearer);
  const show = (share?: number) => {
    uploads.value = { ...uploads.value, [id]: share };
  };
  const total = files.reduce((sum, { file }) => sum + file.size, 0) || 1;
  const waiting = files.toReversed();
  let sent = 0;
  let failure: unknown;

  const work = async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      let counted = 0;
      const onSent = (bytes: number) => {
        sent += bytes - counted;
        counted = bytes;
        show(sent / total);
      };
      await send(`upload/${id}`, next.file, { name: next.path }, onSent).catch((error) => {
        if (error instanceof Refusal && (error.status === 400 || error.status === 413)) return toastError(error);
        waiting.length = 0; // the fault is not this one file's
        failure ??= error;
      });
    }
  };

  show(0);
  try {
    await showReports();
    await Promise.all(Array.from({ length: atOnce }, work));
    if (failure) throw failure;
    await call("resume-import", id);
    await showReports();
  } catch (error) {
    const dismissed = error instanceof Refusal && error.status === 404;
    if (!dismissed) throw error;
  } finally {
    show();
  }
}
