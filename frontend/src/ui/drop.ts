import { useState } from "preact/hooks";
import type { Picked } from "../engine/commands";
import { toastError } from "./toast";

export type { Picked };

/** What file choosers offer. The extensions are for systems that know no type for them. */
export const footageTypes = "video/*,image/*,.avi,.mkv,.mts,.m2ts,.mod,.tod,.insv,.360,.osv,.heic,.heif,.avif,.insp";

/** Returns the files of a file chooser, with their paths if a folder was chosen. */
export function picked(files: File[]): Picked[] {
  return files.map((file) => ({ file, path: file.webkitRelativePath || file.name }));
}

/** Returns the attributes that make an element take dropped files and folders. */
export function useDrop(onFiles: (files: Picked[]) => void) {
  const [over, setOver] = useState(false);
  return {
    "data-dropping": over || undefined,
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Where one place lies within another, only the inner one takes the drop.
      setOver(!event.defaultPrevented);
      event.preventDefault();
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      Promise.all([...event.dataTransfer.items].map(readItem)).then((lists) => onFiles(lists.flat()), toastError);
    },
  };
}

async function readItem(item: DataTransferItem): Promise<Picked[]> {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return readEntry(entry);
  const file = item.getAsFile();
  return file ? picked([file]) : [];
}

async function readEntry(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((read, failed) => (entry as FileSystemFileEntry).file(read, failed));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Picked[] = [];
  // A reader gives a folder's entries some at a time, and then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((read, failed) => reader.readEntries(read, failed));
    if (entries.length === 0) return files;
    for (const file of (await Promise.all(entries.map(readEntry))).flat()) files.push(file);
  }
}
