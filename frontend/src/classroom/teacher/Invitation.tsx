import { Lock, Minimize, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Room } from "../../engine/types";
import { count, IconButton, useFullScreen } from "../../ui";
import { linkTo } from "../links";
import { type Reach, typed } from "./network";
import { QR } from "./QR";

interface Props {
  room: Room;
  reach: Reach;
}

/** The ways into a room: its QR code, and its address and code to type. */
export function Invitation({ room, reach, children }: Props & { children: ComponentChildren }) {
  return (
    <div class="invitation" data-shut={room.locked || room.expired || undefined}>
      <QR link={linkTo(reach.root, { kind: "room", code: room.code })} label="The room’s link" />
      <div class="invitation-text">
        <dl>
          <dt>Scan this, or go to</dt>
          <dd class="invitation-address">{typed(`${reach.root}join`)}</dd>
          <dt>and type the code</dt>
          <dd class="invitation-code">{room.code}</dd>
        </dl>
        {room.locked && (
          <p class="aside">
            <Lock aria-hidden />
            The room is locked: no one else can join.
          </p>
        )}
        {children}
      </div>
    </div>
  );
}

/** The invitation, large enough to scan from the back of the room, with who has joined. */
export function Projector({ room, reach, onClose }: Props & { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  // A page that fills the screen after its dialog has opened covers that.
  useFullScreen(onClose, () => dialog.current?.showModal());
  const present = room.pupils.filter(({ status }) => status !== "left");
  return (
    <dialog ref={dialog} class="projector" aria-label="Join the room" onClose={onClose}>
      <IconButton class="projector-leave" icon={Minimize} label="Leave full screen" onClick={onClose} />
      <Invitation room={room} reach={reach}>
        {reach.warns && !room.locked && (
          <p class="aside">
            <TriangleAlert aria-hidden />
            Your browser will warn you, as it has not met this computer. The first page says what to tap.
          </p>
        )}
      </Invitation>
      <ul class="projector-names" aria-label="Who has joined">
        <li class="muted">{present.length > 0 ? `${count(present.length, "pupil")} in` : "No one has joined yet"}</li>
        {present.map(({ id, name }) => (
          <li key={id}>{name}</li>
        ))}
      </ul>
    </dialog>
  );
}
