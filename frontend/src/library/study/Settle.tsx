import { useSignal } from "@preact/signals";
import { ChevronRight } from "lucide-preact";
import { Button, count, useLoad } from "../../ui";
import { shortName } from "../activities/book";
import { Label } from "../activities/Label";
import { addressOf, call } from "../api";
import { changes, save, UndoButtons, undoKeys, unsaved } from "../edits";
import { useKeys } from "../keys";
import { dateName, lengthOf, wallSpan } from "../time";
import type { Dispute } from "../types";
import { codeOf, wearersDayHref } from "./place";

const keyOf = ({ owner, start }: Dispute) => `${owner} ${start}`;

/** The differences between coders, one at a time. */
export function Settle() {
  /** Those that have been settled here since the list was asked for, so that a quick hand never meets one twice. */
  const settled = useSignal<string[]>([]);
  const skipped = useSignal(0);
  const disputes = useLoad(async () => {
    const [known, isAtRest] = [settled.peek(), unsaved.peek() === 0];
    return { ...(await call("disputes")), reflects: isAtRest ? known.length : 0 };
  }, [changes.value]).value;
  const gone = settled.value.slice(disputes?.reflects);
  const open = disputes?.first.filter((dispute) => !gone.includes(keyOf(dispute))) ?? [];
  const dispute = open[skipped.value % open.length];

  const settle = (activity?: string) => {
    if (!dispute || activity === undefined) return;
    const { owner, date, start, end, zone, revision } = dispute;
    settled.value = [...settled.value, keyOf(dispute)];
    const what = `settle ${wallSpan(dispute, zone)} of ${codeOf(owner)} as ${shortName(activity) || "unlabelled"}`;
    void save({ owner, date, verb: "label", marks: [{ start, end, activity }], seen: revision }, what, zone);
  };
  const skip = () => skipped.value++;
  useKeys({ ...undoKeys, 1: () => settle(dispute?.first), 2: () => settle(dispute?.second), ArrowRight: skip });

  if (!disputes || (!dispute && settled.value.length === 0)) return null;
  const left = disputes.total - (disputes.first.length - open.length);
  return (
    <section class="card stack" aria-label="Differences">
      <div class="row spread">
        <h2>{left > 0 ? `${count(left, "difference")} to settle` : "Every difference is settled"}</h2>
        <div class="row tight">
          <UndoButtons />
        </div>
      </div>
      {dispute && (
        <>
          <p class="muted">
            <a href={wearersDayHref(dispute, dispute.start)}>
              {codeOf(dispute.owner)}, {dateName(dispute.date, "medium")}, {wallSpan(dispute, dispute.zone)}
            </a>{" "}
            · {lengthOf(dispute)}. To give it a third label, open the day.
            {!(dispute.first && dispute.second) && " Time that you leave unlabelled may get a proposal from the model."}
          </p>
          <div class="dispute-pictures">
            {dispute.moments.map((moment) => (
              <img key={moment} src={addressOf.thumbnail(moment)} alt="" />
            ))}
          </div>
          <div class="row">
            {[dispute.first, dispute.second].map((activity, index) => (
              <Button key={index} size="large" onClick={() => settle(activity)}>
                <kbd aria-hidden>{index + 1}</kbd>
                {dispute.coders[index]}
                <Label event={{ start: dispute.start, end: dispute.end, view: "clear", activity }} />
              </Button>
            ))}
            <Button kind="quiet" icon={ChevronRight} disabled={open.length < 2} onClick={skip}>
              Skip
            </Button>
          </div>
        </>
      )}
    </section>
  );
}
