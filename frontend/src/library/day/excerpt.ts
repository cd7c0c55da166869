import { addressOf, post, Refusal } from "../api";
import type { Excerpt } from "../types";

/** One of the lines that come before the video. The last has an error, or the video's length. */
interface Line {
  done?: number;
  error?: string;
  bytes?: number;
}

const newline = 10;

/** Has the server make a video, and returns it once all of it has come. Aborting the signal stops the server too. */
export async function makeVideo(
  excerpt: Excerpt,
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Blob> {
  const reader = (await post(addressOf.excerpt(), excerpt, signal)).body?.getReader();
  const broken = new Refusal(0, {
    error: "the video broke off, so it was not saved; check that egolens is running, then try again",
  });
  const next = async () => {
    const read = await reader?.read().catch(() => undefined);
    if (!read?.value) throw broken;
    return read.value;
  };

  let unread = new Uint8Array();
  let line: Line = {};
  while (line.bytes === undefined) {
    while (!unread.includes(newline)) unread = new Uint8Array(await new Blob([unread, await next()]).arrayBuffer());
    const end = unread.indexOf(newline);
    line = JSON.parse(new TextDecoder().decode(unread.subarray(0, end)));
    unread = unread.subarray(end + 1);
    if (line.error) throw new Error(line.error);
    onProgress(line.done ?? 1);
  }

  // A browser moves large Blobs to its disk, which it cannot do for arrays.
  const parts = [new Blob([unread])];
  for (let size = unread.length; size < line.bytes; size += parts.at(-1)?.size ?? 0)
    parts.push(new Blob([await next()]));
  return new Blob(parts, { type: "video/mp4" });
}
