import { useSignal } from "@preact/signals";
import { FileUp, FolderOpen, MemoryStick } from "lucide-preact";
import { Empty, FileButton, footageTypes, Notice, type Picked, picked, toastError, useDrop } from "../../ui";
import { Check } from "../Check";
import { SensorCard } from "../sensors/SensorCard";
import { Allotment, waitingWearers } from "../study/Allotment";
import { place } from "../study/place";
import { ZoneField } from "../ZoneField";
import { LabelFile } from "./LabelFile";
import { Report } from "./Report";
import { reports } from "./reports";
import { upload } from "./uploads";
import "./imports.css";

/** The zone that was last typed, which lasts as long as the browser's tab, or else the browser's own. */
const zoneKey = "egolens-import-zone";
const zone = () => sessionStorage.getItem(zoneKey) || Intl.DateTimeFormat().resolvedOptions().timeZone;

export function Imports() {
  const again = useSignal(false);
  const { study, wearer } = place.value;
  const isForStudy = Boolean(study && !wearer);
  const allotting = useSignal<Picked[]>();
  const begin = (files: Picked[]) => {
    if (isForStudy) allotting.value = files;
    else upload(files, { zone: zone(), again: again.value }).catch(toastError);
  };
  const drop = useDrop(begin);
  return (
    <>
      <div class="stack tight">
        <h1>{wearer ? `Import for ${wearer.code}` : "Import"}</h1>
        <p class="muted">The Library keeps its own checked copies. Your files are never changed.</p>
      </div>
      <div class="columns" data-lead>
        <div class="stack">
          <div class="drop" {...drop}>
            <Empty
              icon={MemoryStick}
              title={
                isForStudy
                  ? "Drop a folder that has a folder for each wearer"
                  : "Drop a memory card, a folder or videos here"
              }
              text="JPEG, PNG, HEIC and AVIF photos, and video from action cameras, camcorders, phones and webcams."
            >
              <FileButton kind="primary" icon={FolderOpen} folder onFiles={(files) => begin(picked(files))}>
                Choose a folder
              </FileButton>
              <FileButton icon={FileUp} multiple accept={footageTypes} onFiles={(files) => begin(picked(files))}>
                Choose files
              </FileButton>
            </Empty>
          </div>
          {waitingWearers.value.length > 0 && (
            <Notice>Still to upload: {waitingWearers.value.join(", ")}. Keep this tab open.</Notice>
          )}
          {reports.value.length > 0 && (
            <ul class="stack" aria-label="Imports">
              {reports.value.map((report) => (
                <Report key={report.id} report={report} />
              ))}
            </ul>
          )}
        </div>
        <div class="stack">
          <section class="card stack">
            <h2>Before you import</h2>
            <ZoneField
              zone={zone()}
              hint="You can change it later, for each recording."
              onInput={(value) => sessionStorage.setItem(zoneKey, value)}
            />
            {!study && <Check signal={again}>Bring back files that I deleted from the Library</Check>}
            <p class="small muted">
              For a card in the machine that runs egolens, <code>egolens import</code> is quicker than uploading.
            </p>
          </section>
          <LabelFile isForStudy={isForStudy} />
          {!isForStudy && <SensorCard zone={zone} />}
        </div>
      </div>
      {allotting.value && (
        <Allotment files={allotting.value} options={{ zone: zone() }} onClose={() => (allotting.value = undefined)} />
      )}
    </>
  );
}
