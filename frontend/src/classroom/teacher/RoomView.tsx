import { DoorClosed, DoorOpen, Lock, LockOpen, Maximize, Stethoscope } from "lucide-preact";
import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import type { Room } from "../../engine/types";
import { useSession } from "../../studio/context";
import { Button, Empty, Loading, Notice, sentence } from "../../ui";
import { CheckDialog } from "./CheckDialog";
import { CloseDialog } from "./CloseDialog";
import { Invitation, Projector } from "./Invitation";
import { AddressChoice, type Reach, Unreachable, useReach } from "./network";
import { OpenRoom } from "./OpenRoom";
import { Roster } from "./Roster";

/** Under this many samples a second, a pupil's live view lags. */
const livelyRate = 1.5;

/** The teacher's side of a room, or the way to open one. */
export function RoomView() {
  const { state, run } = useSession();
  const { room, otherRoom } = state;
  const { reach, error } = useReach();
  const [checking, setChecking] = useState(false);
  if (otherRoom && !room) {
    return (
      <Empty
        icon={DoorOpen}
        title="Your room is open in another project"
        text={`Pupils can go on joining and handing in to “${otherRoom.name}” while you work in this one.`}
      >
        <Button kind="primary" onClick={() => run("openProject", { id: otherRoom.id })}>
          Go to the room
        </Button>
      </Empty>
    );
  }
  if (!reach) return error ? <Notice kind="error">{error}</Notice> : <Loading label="Loading" />;
  const check = (
    <Button kind="quiet" icon={Stethoscope} onClick={() => setChecking(true)}>
      Check a device
    </Button>
  );
  return (
    <div class="stack loose">
      <Unreachable reach={reach} />
      {room ? <OpenedRoom room={room} reach={reach} check={check} /> : <OpenRoom>{check}</OpenRoom>}
      {checking && <CheckDialog reach={reach} onClose={() => setChecking(false)} />}
    </div>
  );
}

function OpenedRoom({ room, reach, check }: { room: Room; reach: Reach; check: ComponentChild }) {
  const { run } = useSession();
  const [projecting, setProjecting] = useState(false);
  const [closing, setClosing] = useState(false);
  return (
    <>
      {room.problem && <Notice kind="warning">{sentence(room.problem)}</Notice>}
      {room.expired && (
        <Notice kind="warning">
          The code has expired. What pupils handed in is still here, until you close the room.
          <Button size="small" onClick={() => run("renewRoom")}>
            Renew for a day
          </Button>
        </Notice>
      )}
      {room.rate > 0 && room.rate < livelyRate && (
        <Notice kind="warning">
          If all {room.size} devices film at once, each gets about {room.rate.toFixed(1)} samples a second. Takes stay
          whole, but live answers will lag; have pupils share devices.
        </Notice>
      )}
      <Invitation room={room} reach={reach}>
        <div class="row tight">
          <Button icon={Maximize} onClick={() => setProjecting(true)}>
            Full screen
          </Button>
          <Button icon={room.locked ? Lock : LockOpen} onClick={() => run("lockRoom", { locked: !room.locked })}>
            {room.locked ? "Unlock" : "Lock"}
          </Button>
          <AddressChoice reach={reach} />
        </div>
      </Invitation>
      <Roster room={room} />
      <div class="row spread room-foot">
        {check}
        <Button kind="danger" icon={DoorClosed} onClick={() => setClosing(true)}>
          Close the room
        </Button>
      </div>
      {closing && <CloseDialog room={room} onClose={() => setClosing(false)} />}
      {projecting && <Projector room={room} reach={reach} onClose={() => setProjecting(false)} />}
    </>
  );
}
