import { Clapperboard, Gauge, Radio, ScanSearch, Users, Workflow } from "lucide-preact";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { PhoneDialog } from "../classroom/teacher/PhoneDialog";
import { RoomView } from "../classroom/teacher/RoomView";
import { useDrop } from "../ui";
import { useSession } from "./context";
import { openDropped } from "./dropped";
import { FilesView } from "./files/FilesView";
import { Problems } from "./keep/Status";
import { LiveView } from "./live/LiveView";
import { ScoreView } from "./score/ScoreView";
import { type Tab, Tabs } from "./Tabs";
import { Teach } from "./teach/Teach";
import { view } from "./view";
import { Welcome } from "./Welcome";
import { HowView } from "./why/HowView";
import { WhyView } from "./why/WhyView";

interface ViewTab extends Tab {
  View: ComponentType;
}

const live: ViewTab = { name: "live", title: "Live", icon: Radio, View: LiveView };
const tabs: ViewTab[] = [
  live,
  { name: "why", title: "Why", icon: ScanSearch, View: WhyView },
  { name: "how", title: "How it works", icon: Workflow, View: HowView },
  { name: "score", title: "Score", icon: Gauge, View: ScoreView },
  { name: "files", title: "Files", icon: Clapperboard, View: FilesView },
  { name: "room", title: "Room", icon: Users, View: RoomView },
];

/** The open project: its activities on one side and a view of its model on the other, or a welcome while it is empty. */
export function Workspace() {
  const session = useSession();
  const { state } = session;
  const drop = useDrop((files) => openDropped(session, files));
  const [begun, setBegun] = useState(false);
  const open = tabs.find(({ name }) => name === view.value) ?? live;
  if (!begun && (state.project.activities.length > 0 || state.source || state.model)) setBegun(true);

  return (
    <main class="page stack studio" {...drop}>
      <Problems />
      <PhoneDialog />
      {!begun && !state.job && open === live ? (
        <Welcome onSkip={() => setBegun(true)} />
      ) : (
        <div class="workspace">
          <h1 class="unseen">{state.project.name}</h1>
          <Teach />
          <div class="views">
            <Tabs tabs={tabs} open={open} />
            <section class="card" aria-label={open.title}>
              <open.View />
            </section>
          </div>
        </div>
      )}
    </main>
  );
}
