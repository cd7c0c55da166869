import { Check, Send, UserX } from "lucide-preact";
import type { Pupil, Room } from "../../engine/room";
import { attempt, useSession } from "../../studio/context";
import { Button, confirm, count, IconButton, percent, toast } from "../../ui";

const statuses = { here: "Here", away: "Away", left: "Has left" };

/** Who is in the room, how well the model knows each, and the way to send it to them. */
export function Roster({ room }: { room: Room }) {
  const { state, run } = useSession();
  const { model, training, quality } = state;
  const { pupils, sent } = room;
  if (pupils.length === 0) return <p class="roster-empty muted">Pupils appear here as they join.</p>;

  const present = pupils.filter(({ status }) => status !== "left");
  const scored = pupils.some(({ score }) => score !== null);
  const holders = `${present.filter(({ hasModel }) => hasModel).length} of ${present.length} have`;
  const summary = [
    scored && quality
      ? `Right ${percent(quality.accuracy)} of the time about a pupil whom it has not seen.`
      : "Scores appear once two pupils have handed in two activities.",
    sent !== "none" && present.length > 0 && `${holders} ${sent === "current" ? "this" : "an earlier"} model.`,
  ];
  return (
    <section class="stack roster" aria-label="Pupils">
      <div class="row spread">
        <div>
          <h2>{count(pupils.length, "pupil")}</h2>
          <p class="small muted" role="status" aria-label="Class">
            {summary.filter(Boolean).join(" ")}
          </p>
        </div>
        <Button
          kind="primary"
          icon={sent === "current" ? Check : Send}
          disabled={!model || training || sent === "current"}
          onClick={() => run("sendModel")}
        >
          {training ? "Learning…" : sent === "current" ? "Model sent" : "Send the model"}
        </Button>
      </div>
      <ul class="pupils">
        {pupils.map((pupil) => (
          <PupilRow key={pupil.id} pupil={pupil} locked={room.locked} />
        ))}
      </ul>
    </section>
  );
}

function PupilRow({ pupil: { id, name, status, takes, owed, score }, locked }: { pupil: Pupil; locked: boolean }) {
  const { engine, run } = useSession();
  const remove = async () => {
    const text = `That device is turned away from now on, and this browser erases its ${count(takes, "take")}.`;
    if (!(await confirm({ title: `Remove ${name}?`, text, action: "Remove", danger: true }))) return;
    const lock = { label: "Lock the room", run: () => run("lockRoom", { locked: true }) };
    const tell = () =>
      locked ? toast(`Removed ${name}`) : toast(`Removed ${name}, who could join again with the code`, lock);
    await attempt(engine.send("removePupil", { id }).then(tell));
  };
  const details = [status !== "here" && statuses[status], count(takes, "take"), owed > 0 && `${owed} coming`];
  return (
    <li class="pupil" aria-label={name} data-status={status} style={{ "--share": score ?? 0 }}>
      <strong class="truncate" title={name}>
        {name}
      </strong>
      <span class="small muted truncate">{details.filter(Boolean).join(" · ")}</span>
      {score !== null && (
        <span
          class="pupil-score figures"
          title="How often a model that saw none of this pupil’s takes is right about them"
        >
          {percent(score)}
        </span>
      )}
      <IconButton icon={UserX} size="small" label={`Remove ${name}`} onClick={remove} />
    </li>
  );
}
