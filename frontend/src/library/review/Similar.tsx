import { ArrowLeft } from "lucide-preact";
import { Button, Loaded, useLoad } from "../../ui";
import { useActivities } from "../activities/book";
import { addressOf, call } from "../api";
import { changes } from "../edits";
import { numberIn } from "../route";
import { Hits } from "./Hits";

const limit = 60;

export function Similar() {
  const moment = numberIn("moment");
  useActivities(0);
  const found = useLoad(() => call("similar", { moment, limit }), [moment, changes.value]);
  return (
    <>
      <div class="row">
        <img class="likeness" src={addressOf.thumbnail(moment)} alt="The moment searched for" />
        <div class="grow stack tight">
          <h1>Moments like this</h1>
          <p class="muted">From all your days, the most alike first. Shift-click ticks a run of them.</p>
        </div>
        <Button icon={ArrowLeft} onClick={() => history.back()}>
          Back
        </Button>
      </div>
      <Loaded load={found}>{(found) => <Hits found={found} owner={0} />}</Loaded>
    </>
  );
}
