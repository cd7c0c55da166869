import { Check, MonitorSmartphone, PersonStanding, Send, UserX } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Pupil, Room } from "../../engine/types";
import { useSession } from "../../studio/context";
import { Button, confirm, count, IconButton, percent } from "../../ui";

const statuses = { here: "Here", away: "Away", left: "Has left" };

/** Who is in the room, how well the model knows each, and the way to send it to them. */
export function Roster({ room }: { room: Room }) {
  const { quality } = useSession().state;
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
        <SendModel room={room} />
      </div>
      <ul class="pupils">
        {pupils.map((pupil) => (
          <PupilRow key={pupil.id} pupil={pupil} locked={room.locked} />
        ))}
      </ul>
    </section>
  );
}

/** The button that gives every pupil the room's model. */
export function SendModel({ room: { sent } }: { room: Room }) {
  const { state, run } = useSession();
  const [scoring, setScoring] = useState(false);
  const busy = state.training || scoring;
  const send = () => {
    setScoring(true);
    void run("sendModel").then(() => setScoring(false));
  };
  return (
    <Button
      kind="primary"
      icon={sent === "current" ? Check : Send}
      disabled={!state.model || busy || sent === "current"}
      onClick={send}
    >
      {busy ? "Learning…" : sent === "current" ? "Model sent" : "Send the model"}
    </Button>
  );
}

function PupilRow({
  pupil: { id, name, status, takes, owed, drawn, score },
  locked,
}: {
  pupil: Pupil;
  locked: boolean;
}) {
  const { run } = useSession();
  const remove = async () => {
    const back = locked
      ? "The room is locked, so they cannot join again."
      : "They can join again with the code, unless you lock the room.";
    const text = `${name} is put out of the room, and this browser erases the nickname and ${count(takes, "take")}. ${back}`;
    if (await confirm({ title: `Remove ${name}?`, text, action: "Remove", danger: true }))
      await run("removePupil", { id });
  };
  const details = [status !== "here" && statuses[status], count(takes, "take"), owed > 0 && `${owed} coming`];
  return (
    <li class="pupil" aria-label={name} data-status={status} style={{ "--share": score ?? 0 }}>
      <strong class="truncate" title={name}>
        {name}
        {drawn && <PersonStanding role="img" aria-label="Used the drawn figure" />}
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
      <div class="row pupil-actions">
        {status === "away" && (
          <IconButton
            icon={MonitorSmartphone}
            size="small"
            label={`Free the nickname ${name} for another device`}
            onClick={() => run("releasePupil", { id })}
          />
        )}
        <IconButton icon={UserX} size="small" label={`Remove ${name}`} onClick={remove} />
      </div>
    </li>
  );
}
