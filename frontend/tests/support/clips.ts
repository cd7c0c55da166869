import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { egolens } from "./server";

/** A set of short videos, in which each person does each activity. */
export interface Clips {
  folder: string;
  activities: string[];
  people: string[];
  path(activity: string, person: string): string;
}

/** Reads a folder whose clips.csv has the columns path, label and person. */
export async function readClips(folder: string): Promise<Clips> {
  const lines = (await readFile(join(folder, "clips.csv"), "utf8")).trim().split(/\r?\n/);
  const rows = lines.slice(1).map((line) => line.split(","));
  const distinct = (column: number) => [...new Set(rows.map((row) => row[column] ?? ""))];
  return {
    folder,
    activities: distinct(1),
    people: distinct(2),
    path: (activity, person) => join(folder, rows.find((row) => row[1] === activity && row[2] === person)?.[0] ?? ""),
  };
}

/** Writes clips of drawn figures into a folder. */
export async function drawClips(folder: string, figures: number): Promise<Clips> {
  await egolens("demo", "--draw", folder, "--figures", `${figures}`);
  return readClips(folder);
}

export async function ffmpeg(...args: string[]): Promise<void> {
  await promisify(execFile)("ffmpeg", ["-v", "error", "-y", ...args]);
}

/** Writes one video of these clips in turn, each looped for so many seconds. The output's extension sets its format. */
export async function joinClips(output: string, clips: string[], seconds: number): Promise<string> {
  const inputs = clips.flatMap((clip) => ["-stream_loop", "-1", "-t", `${seconds}`, "-i", clip]);
  await ffmpeg(...inputs, "-filter_complex", `concat=n=${clips.length}`, "-pix_fmt", "yuv420p", output);
  return output;
}
