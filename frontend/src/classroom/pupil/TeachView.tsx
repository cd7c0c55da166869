import { Check, Hourglass, Repeat, Send, Trash2, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Activity, Delivery, Member, Take } from "../../engine/types";
import { useSession } from "../../studio/context";
import { ActivityFrame, TakeButton } from "../../studio/teach/ActivityFrame";
import { record } from "../../studio/teach/actions";
import { Flipbook } from "../../studio/teach/Flipbook";
import { Everyday } from "../../studio/words/Everyday";
import { Button, count, Dialog, Empty } from "../../ui";
import { Source } from "./Source";

const remarks = { sending: "", received: ", handed in", deleted: ", deleted by your teacher" };

/** The teacher's activities, to record and hand in. */
export function TeachView({ member }: { member: Member }) {
  const session = useSession();
  const { project, recording } = session.state;
  const ids = session.own.filter(({ retired }) => !retired).map(({ id }) => id);
  if (project.activities.length === 0) {
    return <Empty icon={Hourglass} title="You’re in" text="The activities appear here when your teacher adds them." />;
  }
  return (
    <div class="desk-columns" data-recording={recording ? true : undefined}>
      <Source>
        {ids.length > 0 && (
          <Button kind="soft" size="small" icon={Repeat} onClick={() => record(session, ids)}>
            Record each
          </Button>
        )}
      </Source>
      <div class="desk-list">
        {session.own.map((activity) => (
          <ActivityCard key={activity.id} activity={activity} member={member} />
        ))}
        <Everyday heading="h2" hint="Choose one to record a take of it." onChoose={({ id }) => record(session, [id])} />
        {!recording && <HandIn member={member} />}
      </div>
    </div>
  );
}

function ActivityCard({ activity, member }: { activity: Activity; member: Member }) {
  const { id, name } = activity;
  const { state } = useSession();
  const [opened, setOpened] = useState("");
  const takes = state.project.takes.filter((take) => take.activity === id);
  const open = takes.find((take) => take.id === opened);
  return (
    <ActivityFrame activity={activity} takes={takes.length} heading="h2">
      {activity.retired && (
        <p class="small muted">Your teacher has deleted this activity. Its takes stay on this device.</p>
      )}
      {takes.length > 0 && (
        <div class="takes">
          {takes.map((take, index) => (
            <TakeButton
              key={take.id}
              take={take}
              label={`Take ${index + 1}${remarks[member.handed[take.id] ?? "sending"]}`}
              onOpen={() => setOpened(take.id)}
            >
              {member.handed[take.id] === "received" && <Check class="take-handed" aria-hidden />}
              {member.handed[take.id] === "deleted" && <X class="take-handed" data-deleted aria-hidden />}
            </TakeButton>
          ))}
        </div>
      )}
      {open && <TakeDialog take={open} name={name} delivery={member.handed[open.id]} onClose={() => setOpened("")} />}
    </ActivityFrame>
  );
}

function TakeDialog({
  take,
  name,
  delivery,
  onClose,
}: {
  take: Take;
  name: string;
  delivery?: Delivery;
  onClose(): void;
}) {
  const { run } = useSession();
  const remove = () => {
    onClose();
    void run("deleteTakes", { ids: [take.id] });
  };
  return (
    <Dialog
      title={name}
      onClose={onClose}
      actions={
        <Button kind="danger" icon={Trash2} onClick={remove}>
          Delete
        </Button>
      }
    >
      <Flipbook take={take} start={take.start} end={take.end} />
      {delivery && (
        <p class="small muted">
          {delivery === "deleted"
            ? "Your teacher has deleted this take. It is only on this device."
            : "Deleting this take also takes it back from your teacher."}
        </p>
      )}
    </Dialog>
  );
}

function HandIn({ member: { handed } }: { member: Member }) {
  const { state, run } = useSession();
  const { takes, activities } = state.project;
  const retired = activities.filter(({ retired }) => retired).map(({ id }) => id);
  const fresh = takes.filter(({ id, activity }) => !handed[id] && !retired.includes(activity)).length;
  const those = (delivery: Delivery) => takes.filter(({ id }) => handed[id] === delivery).length;
  const [sending, received, deleted] = [those("sending"), those("received"), those("deleted")];
  if (takes.length === 0) {
    return <p class="small muted">Prop the device up, or have a partner hold it. Each take follows a countdown.</p>;
  }
  return (
    <div class="hand-in">
      <p role="status" aria-label="Handed in" data-done={(received > 0 && sending === 0) || undefined}>
        {sending + received + deleted === 0 && "Nothing handed in yet"}
        {sending > 0 && `Sending: ${received} of ${received + sending} arrived`}
        {sending === 0 &&
          received + deleted > 0 &&
          `Your teacher has ${count(received, "take")}${deleted > 0 ? `, and deleted ${deleted}` : ""}`}
      </p>
      {fresh > 0 && (
        <Button kind="primary" icon={Send} onClick={() => run("handIn")}>
          Hand in {count(fresh, "take")}
        </Button>
      )}
    </div>
  );
}
