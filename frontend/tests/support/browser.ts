import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Returns the path of the first of these programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Returns the system's Chromium. Playwright's own build cannot decode H.264. */
export function chromiumPath(): string {
  const path = process.env.EGOLENS_CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome");
  if (!path) throw new Error("Chromium is not on the PATH; install it, or set EGOLENS_CHROMIUM to its path");
  return path;
}

/** Returns the flags that give Chromium a webcam: a .y4m file in a loop, or else its own test pattern. */
export function fakeCamera(y4m?: string): string[] {
  const flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"];
  return y4m ? [...flags, `--use-file-for-fake-video-capture=${y4m}`] : flags;
}
