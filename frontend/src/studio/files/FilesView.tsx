import "./files.css";
import { Clapperboard, Film, FolderOpen } from "lucide-preact";
import type { Picked } from "../../engine/commands";
import { Empty, FileButton, footageTypes, picked, useDrop } from "../../ui";
import { useSession } from "../context";
import { JobProgress } from "../Job";
import { review } from "./actions";
import { ReviewView } from "./ReviewView";

/** Finds the episodes in a video or a folder of photos. */
export function FilesView() {
  const session = useSession();
  const { state } = session;
  const open = (files: Picked[]) => review(session, files);
  const drop = useDrop(open);
  return (
    <div class="stack files" {...drop}>
      {state.review ? (
        <ReviewView key={state.review.id} review={state.review} />
      ) : (
        <>
          <JobProgress />
          <div class="files-drop">
            <Empty
              icon={Clapperboard}
              title="Drop a video or a folder of photos"
              text={
                state.model
                  ? "The model finds each activity in it and lays them on a timeline. The file is looked at, not kept."
                  : "Mark stretches of it to teach from. Once there is a model, it finds each activity by itself."
              }
            >
              <FileButton
                kind="primary"
                icon={Film}
                accept={footageTypes}
                multiple
                onFiles={(files) => open(picked(files))}
              >
                Choose a video
              </FileButton>
              <FileButton icon={FolderOpen} folder onFiles={(files) => open(picked(files))}>
                Choose a folder
              </FileButton>
            </Empty>
          </div>
        </>
      )}
    </div>
  );
}
