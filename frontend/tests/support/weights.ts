import { mkdir, readdir, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";

/** Links those of the cached weights that match into another cache. */
export async function lendWeights(cache: string, names: RegExp): Promise<void> {
  const [from, to] = [
    join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "egolens/weights"),
    join(cache, "egolens/weights"),
  ];
  await mkdir(to, { recursive: true });
  for (const name of await readdir(from)) if (names.test(name)) await symlink(join(from, name), join(to, name));
}
