import "../../studio/live/live.css";
import "../../studio/teach/teach.css";
import "./pupil.css";
import { LogOut, Radio, ScanSearch, Video, Workflow } from "lucide-preact";
import type { ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Member } from "../../engine/types";
import { useSession } from "../../studio/context";
import { BacklogProgress, JobProgress } from "../../studio/Job";
import { Tabs } from "../../studio/Tabs";
import { show, view } from "../../studio/view";
import { HowView } from "../../studio/why/HowView";
import { WhyView } from "../../studio/why/WhyView";
import { Button, confirm, count, dismissOffer, Header, Notice, sentence, toast, useLasting } from "../../ui";
import { leave } from "./leave";
import { TeachView } from "./TeachView";
import { TestView } from "./TestView";
import { Withdrawing } from "./Withdrawing";

/** The extractor's socket opens a moment after joining, which is no news. */
const socketGraceMilliseconds = 8000;

const onCard = (View: ComponentType) => () => (
  <div class="card">
    <View />
  </div>
);

const teach = { name: "live", title: "Teach", icon: Video, View: TeachView };
const tabs = [
  teach,
  { name: "test", title: "Test", icon: Radio, View: TestView },
  { name: "why", title: "Why", icon: ScanSearch, View: onCard(WhyView) },
  { name: "how", title: "How it works", icon: Workflow, View: onCard(HowView) },
];

/** A pupil's page while in a room. */
export function Desk({ member }: { member: Member }) {
  const session = useSession();
  const open = tabs.find(({ name }) => name === view.value) ?? teach;

  const model = useRef(member.model?.id);
  useEffect(() => {
    const offer = open.name === "test" ? undefined : { label: "Test it", run: () => show("test") };
    if (member.model && member.model.id !== model.current) toast("The class’s model has arrived", offer);
    model.current = member.model?.id;
  }, [member.model?.id]);
  // An offer would cover the scores under Test, and lead nowhere once the room has ended.
  useEffect(() => dismissOffer, [open]);

  const askToLeave = async () => {
    const unsent = session.state.project.takes.filter(
      ({ id }) => (member.handed[id] ?? "sending") === "sending",
    ).length;
    const lost = unsent > 0 ? `Your teacher does not have ${count(unsent, "take")} yet. ` : "";
    const text = `${lost}Leaving erases your takes and their pictures from this device. What you handed in stays with your teacher until the room closes. To come back, use the same nickname.`;
    if (await confirm({ title: "Leave the room?", text, action: "Erase and leave", danger: true }))
      await leave(session);
  };
  return (
    <>
      <Header>
        <h1 class="desk-name truncate">{member.name}</h1>
        <Button kind="quiet" size="small" icon={LogOut} onClick={askToLeave}>
          Leave
        </Button>
      </Header>
      <main class="page desk">
        <Tabs tabs={tabs} open={open} />
        <Problems member={member} />
        <JobProgress />
        <BacklogProgress />
        <open.View member={member} />
      </main>
    </>
  );
}

function Problems({ member }: { member: Member }) {
  const { connection, storage } = useSession().state;
  const shut = useLasting(member.status === "in" && connection.status !== "open", socketGraceMilliseconds);
  return (
    <>
      {member.status === "waiting" && (
        <Notice kind="warning">
          Your teacher’s computer is not answering. Nothing is lost: this page goes on by itself when it is back.
        </Notice>
      )}
      {member.status === "in" && member.message && <Notice kind="warning">{sentence(member.message)}</Notice>}
      {shut && (
        <Notice kind="error">
          This device cannot open a live connection, so its takes cannot be read or tested.
          <a href="#check">Find out why</a>
        </Notice>
      )}
      {member.status !== "in" && <Withdrawing takes={member.withdrawing} />}
      {storage.problem && <Notice kind="error">{sentence(storage.problem)}</Notice>}
    </>
  );
}
