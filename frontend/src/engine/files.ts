/** How a file crosses into Go and back. Its bytes stay with the browser. */
export interface FileHandle {
  $file: number;
  name: string;
  size: number;
}

/** Files turns values into JSON for Go and back, with handles in the place of files. */
export class Files {
  readonly #held = new Map<number, File>();
  #last = 0;

  hold(file: File): FileHandle {
    this.#held.set(++this.#last, file);
    return { $file: this.#last, name: file.name, size: file.size };
  }

  get(handle: number): File {
    const file = this.#held.get(handle);
    if (!file) throw new Error("the file is no longer open; choose it again");
    return file;
  }

  stringify(value: unknown): string {
    return JSON.stringify(value ?? {}, (_, item: unknown) => (item instanceof File ? this.hold(item) : item));
  }

  /** A file that Go hands back is the page's from then on. Pictures come as base64. */
  parse(json: string): unknown {
    return JSON.parse(json, (_, item: { $file?: number; $jpeg?: string } | null) => {
      if (item?.$jpeg) return new Blob([bytes(item.$jpeg)], { type: "image/jpeg" });
      if (!item?.$file) return item;
      const file = this.get(item.$file);
      this.#held.delete(item.$file);
      return file;
    });
  }
}

function bytes(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}
