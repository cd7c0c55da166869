import { Minimize } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { IconButton, useFullScreen } from "../../ui";
import { UnusualSettings } from "../AnswerSettings";
import { Problems } from "../keep/Status";
import { show } from "../view";
import { Reading, RecentTimeline } from "./Reading";
import { Stage } from "./Stage";

const leave = () => show("live");

/** The live label and its scores, large enough to read from the back of a room. */
export function Present() {
  useFullScreen(leave);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent) => key === "Escape" && leave();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <main class="present">
      <h1 class="unseen">Live, full screen</h1>
      <Reading />
      <Stage />
      <div class="stack present-foot">
        <Problems />
        <UnusualSettings />
        <RecentTimeline />
      </div>
      <IconButton class="present-leave" icon={Minimize} label="Leave full screen" onClick={leave} />
    </main>
  );
}
