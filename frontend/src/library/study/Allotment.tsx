import { signal, useSignal } from "@preact/signals";
import { Button, count, Dialog, Notice, type Picked, Segmented, toastError, useLoad } from "../../ui";
import { call } from "../api";
import { upload } from "../imports/uploads";
import type { ImportOptions } from "../types";
import { loadStudies, place } from "./place";

/** The codes of the wearers whose upload has yet to begin. */
export const waitingWearers = signal<string[]>([]);

addEventListener("beforeunload", (event) => waitingWearers.value.length > 0 && event.preventDefault());

const layouts = [
  { value: "each", label: "A folder for each wearer" },
  { value: "one", label: "All one wearer's" },
] as const;

/** Matches the names that cameras give their folders, which are no wearers' codes. */
const cardFolder = /^(DCIM|(19|20)\d\d[-_]?[01]\d[-_]?[0-3]\d)$/i;

type Layout = (typeof layouts)[number]["value"];

/** Groups files by the folder that names their wearer. Those in no such folder are under "". */
function byFolder(files: Picked[], layout: Layout): Map<string, Picked[]> {
  const roots = new Set(files.map(({ path }) => path.split("/")[0]));
  if (layout === "one") return new Map([[[...roots][0] ?? "", files]]);
  const depth = roots.size === 1 ? 1 : 0;
  const shown = files.filter(({ path }) => !path.split("/")[depth]?.startsWith("."));
  const groups = Map.groupBy(shown, ({ path }) => path.split("/").slice(0, -1)[depth] ?? "");
  return new Map([...groups].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true })));
}

interface Props {
  files: Picked[];
  options: Partial<ImportOptions>;
  onClose: () => void;
}

/** Shows who would get which of some files, and imports them. */
export function Allotment({ files, options, onClose }: Props) {
  const found = [...byFolder(files, "each").keys()];
  const layout = useSignal<Layout>(found.some((name) => name && !cardFolder.test(name)) ? "each" : "one");
  const typed = useSignal(new Map<string, string>());
  const groups = byFolder(files, layout.value);
  const rows = [...groups].flatMap(([folder, files]) =>
    folder ? [{ folder, files, code: (typed.value.get(folder) ?? folder).trim() }] : [],
  );
  const codes = rows.map(({ code }) => code).filter(Boolean);
  const preview = useLoad(async () => {
    const enrolments = await call("preview-wearers", codes);
    return new Map(codes.map((code, index) => [code, enrolments[index]]));
  }, [codes]);
  const taken = rows.filter(({ code }) => preview.value?.get(code)?.refusal === "");
  const isChecked = codes.every((code) => preview.value?.has(code));
  const loose = groups.get("")?.map(({ file }) => file.name) ?? [];

  const begin = () => {
    onClose();
    importEach(taken, options).catch(toastError);
  };
  const remarkOn = (code: string) => {
    const enrolment = preview.value?.get(code);
    if (!enrolment) return code ? "" : "Left out";
    if (codes.filter((other) => other.toLowerCase() === code.toLowerCase()).length > 1)
      return "Shares a wearer with another folder";
    return enrolment.refusal
      ? `Left out: ${enrolment.refusal}`
      : enrolment.wearer
        ? "Adds to their days"
        : "New wearer";
  };
  return (
    <Dialog
      title="Who gets what"
      wide
      onClose={onClose}
      actions={
        <Button kind="primary" disabled={taken.length === 0 || !isChecked} onClick={begin}>
          Import for {count(new Set(taken.map(({ code }) => code.toLowerCase())).size, "wearer")}
        </Button>
      }
    >
      <Segmented
        label="What you chose"
        value={layout.value}
        options={layouts}
        onChange={(value) => (layout.value = value)}
      />
      <table class="table allotment">
        <thead>
          <tr>
            <th>Folder</th>
            <th>Files</th>
            <th colSpan={2}>Wearer's code</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ folder, files, code }) => (
            <tr key={folder}>
              <th scope="row">{folder}</th>
              <td class="figures">{files.length.toLocaleString("en-GB")}</td>
              <td>
                <input
                  aria-label={`Code for ${folder}`}
                  defaultValue={code}
                  onInput={({ currentTarget }) => (typed.value = new Map(typed.value).set(folder, currentTarget.value))}
                />
              </td>
              <td class="muted">{remarkOn(code)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="small muted">
        The whole team sees these codes, so use no real names. Clear a code to leave its folder out.
      </p>
      {preview.error && <Notice kind="error">{preview.error}</Notice>}
      {loose.length > 0 && (
        <Notice kind="warning">
          {count(loose.length, "file is", "files are")} in no wearer's folder, and will be left out:{" "}
          {loose.slice(0, 3).join(", ")}
          {loose.length > 3 ? " and others." : "."}
        </Notice>
      )}
    </Dialog>
  );
}

async function importEach(rows: { code: string; files: Picked[] }[], options: Partial<ImportOptions>): Promise<void> {
  const study = place.value.study?.id;
  const left = rows.map(({ code }) => code);
  waitingWearers.value = [...waitingWearers.value, ...left];
  const stopWaiting = (codes: string[]) =>
    (waitingWearers.value = waitingWearers.value.filter((code) => !codes.includes(code)));
  try {
    for (const { code, files } of rows) {
      const wearer = await call("add-wearer", code, study);
      await loadStudies();
      stopWaiting(left.splice(0, 1));
      await upload(files, options, wearer);
    }
  } catch (error) {
    if (left.length > 0) toastError(`Nothing was imported for ${left.join(", ")}. Choose the folder again.`);
    throw error;
  } finally {
    stopWaiting(left);
  }
}
