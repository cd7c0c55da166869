import "./live.css";
import { Maximize } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, count } from "../../ui";
import { useSession } from "../context";
import { show } from "../view";
import { Corrections } from "./Corrections";
import { Guide } from "./Guide";
import { Reading, RecentTimeline } from "./Reading";
import { PracticeChoice, SourceMenu } from "./SourceMenu";
import { Stage } from "./Stage";
import { Tuning } from "./Tuning";

/** The source beside what the model makes of it, or beside what to do until there is a model. */
export function LiveView() {
  const { model, source, recording } = useSession().state;
  const [moment, setMoment] = useState<number>();
  const reading = model && source && !recording;
  return (
    <div class="stack loose">
      <div class="live" data-recording={recording ? true : undefined}>
        <div class="stack live-source">
          <Stage>
            {reading && (
              <Button class="on-picture stage-full" size="small" icon={Maximize} onClick={() => show("present")}>
                Full screen
              </Button>
            )}
          </Stage>
          {source && !recording && (
            <div class="row tight live-controls">
              <SourceMenu />
              <PracticeChoice />
              {source.rate > 0 && (
                <span class="grow small muted figures live-rate">{count(source.rate, "sample")} a second</span>
              )}
            </div>
          )}
        </div>
        {model && !recording ? <Reading /> : <Guide />}
      </div>
      {reading && (
        <div class="stack live-recent">
          <Corrections moment={moment} onDone={() => setMoment(undefined)} />
          <RecentTimeline moment={moment} onMoment={setMoment} />
        </div>
      )}
      {model && !recording && <Tuning />}
    </div>
  );
}
