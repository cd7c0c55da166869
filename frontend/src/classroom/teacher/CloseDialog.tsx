import { useState } from "preact/hooks";
import type { Room } from "../../engine/types";
import { useSession } from "../../studio/context";
import { Button, count, Dialog } from "../../ui";

/** Says what closing a room erases. A name that was typed at this computer counts as a pupil's unless the teacher says otherwise. */
export function CloseDialog({ room, onClose }: { room: Room; onClose: () => void }) {
  const { state, run } = useSession();
  const [keep, setKeep] = useState<string[]>([]);
  const own = state.project.takes.filter(({ origin }) => origin !== "room");
  const of = (name: string) => own.filter(({ performer }) => performer === name).length;
  const names = state.project.performers.filter(
    (name) => of(name) > 0 && !room.pupils.some((pupil) => pupil.name === name),
  );
  const handedIn = state.project.takes.length - own.length;
  const named = own.filter(({ performer }) => performer && !keep.includes(performer)).length;
  const close = () => {
    onClose();
    void run("closeRoom", { keep });
  };
  return (
    <Dialog
      title="Close the room?"
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button kind="danger" onClick={close}>
            Close and erase
          </Button>
        </>
      }
    >
      <p>
        The code stops working. This browser erases the pupils’ nicknames, the {count(handedIn, "take")} that they
        handed in, {named > 0 && `the ${count(named, "take")} recorded here under a name, `}and the model. To keep the
        model, export it first. This cannot be undone.
      </p>
      {names.length > 0 && (
        <fieldset class="stack tight" aria-label="Performers who are not pupils">
          {names.map((name) => (
            <label key={name} class="row tight">
              <input
                type="checkbox"
                checked={keep.includes(name)}
                onChange={({ currentTarget }) =>
                  setKeep(currentTarget.checked ? [...keep, name] : keep.filter((other) => other !== name))
                }
              />
              {name} is not a pupil: keep {count(of(name), "take")}
            </label>
          ))}
        </fieldset>
      )}
      {of("") > 0 && <p class="muted">This project keeps the {count(of(""), "take")} recorded here with no name.</p>}
    </Dialog>
  );
}
