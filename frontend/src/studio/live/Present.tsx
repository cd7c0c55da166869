import { Minimize } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "../../ui";
import { Problems } from "../keep/Status";
import { show } from "../view";
import { Reading, RecentTimeline } from "./Reading";
import { Stage } from "./Stage";

/** Opens the full-screen view. Where a browser allows no full screen, as on an iPhone, the view fills the window. */
export function present(): void {
  show("present");
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
}

/** The live label and its scores, large enough to read from the back of a room. */
export function Present() {
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", ({ key }) => key === "Escape" && show("live"), listening);
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || show("live"), listening);
    return () => {
      listening.abort();
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
  return (
    <main class="present">
      <h1 class="unseen">Live, full screen</h1>
      <Reading />
      <Stage />
      <div class="stack present-foot">
        <Problems />
        <RecentTimeline />
      </div>
      <IconButton class="present-leave" icon={Minimize} label="Leave full screen" onClick={() => show("live")} />
    </main>
  );
}
