import { Check, Hourglass, Repeat, Send, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Activity, Take } from "../../engine/bridge";
import type { Seat } from "../../engine/room";
import { useSession } from "../../studio/context";
import { ActivityFrame, TakeButton } from "../../studio/teach/ActivityFrame";
import { record } from "../../studio/teach/actions";
import { Flipbook } from "../../studio/teach/Flipbook";
import { Button, count, Dialog, Empty } from "../../ui";
import { Source } from "./Source";

/** The teacher's activities, to record and hand in. */
export function TeachView({ seat }: { seat: Seat }) {
  const session = useSession();
  const { project, recording } = session.state;
  const ids = project.activities.map(({ id }) => id);
  if (ids.length === 0) {
    return <Empty icon={Hourglass} title="You’re in" text="The activities appear here when your teacher adds them." />;
  }
  return (
    <div class="desk-columns" data-recording={recording ? true : undefined}>
      <Source>
        <Button kind="soft" size="small" icon={Repeat} onClick={() => record(session, ids)}>
          Record each
        </Button>
      </Source>
      <div class="desk-list">
        {project.activities.map((activity) => (
          <ActivityCard key={activity.id} activity={activity} seat={seat} />
        ))}
        {!recording && <HandIn seat={seat} />}
      </div>
    </div>
  );
}

function ActivityCard({ activity, seat }: { activity: Activity; seat: Seat }) {
  const { id, name } = activity;
  const { state } = useSession();
  const [opened, setOpened] = useState("");
  const takes = state.project.takes.filter((take) => take.activity === id);
  const open = takes.find((take) => take.id === opened);
  return (
    <ActivityFrame activity={activity} takes={takes.length} heading="h2">
      {takes.length > 0 && (
        <div class="takes">
          {takes.map((take, index) => (
            <TakeButton
              key={take.id}
              take={take}
              label={`Take ${index + 1}${seat.handed[take.id] ? ", handed in" : ""}`}
              onOpen={() => setOpened(take.id)}
            >
              {seat.handed[take.id] && <Check class="take-handed" aria-hidden />}
            </TakeButton>
          ))}
        </div>
      )}
      {open && <TakeDialog take={open} name={name} handed={open.id in seat.handed} onClose={() => setOpened("")} />}
    </ActivityFrame>
  );
}

function TakeDialog({ take, name, handed, onClose }: { take: Take; name: string; handed: boolean; onClose(): void }) {
  const { change } = useSession();
  const remove = () => {
    onClose();
    void change("Deleted the take", "deleteTake", { id: take.id });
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
      {handed && <p class="small muted">Deleting this take also takes it back from your teacher.</p>}
    </Dialog>
  );
}

function HandIn({ seat: { handed } }: { seat: Seat }) {
  const { state, run } = useSession();
  const { takes } = state.project;
  const fresh = takes.filter(({ id }) => !(id in handed)).length;
  const received = takes.filter(({ id }) => handed[id]).length;
  const given = takes.length - fresh;
  if (takes.length === 0) {
    return <p class="small muted">Prop the device up, or have a partner hold it. Each take follows a countdown.</p>;
  }
  return (
    <div class="hand-in">
      <p role="status" aria-label="Handed in" data-done={(given > 0 && received === given) || undefined}>
        {given === 0 && "Nothing handed in yet"}
        {received < given && `Sending: ${received} of ${given} arrived`}
        {given > 0 && received === given && `Your teacher has ${count(given, "take")}`}
      </p>
      {fresh > 0 && (
        <Button kind="primary" icon={Send} onClick={() => run("handIn")}>
          Hand in {count(fresh, "take")}
        </Button>
      )}
    </div>
  );
}
