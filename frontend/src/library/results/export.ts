import { addressOf, request } from "../api";
import type { Export } from "../types";

/**
 * Downloads an export. A download cannot show why it was refused, so the export is first begun here. The browser then
 * saves it itself, which holds none of it in memory.
 */
export async function saveExport(what: Partial<Export>): Promise<void> {
  const href = addressOf.export(what);
  await (await request(href)).body?.cancel();
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}
