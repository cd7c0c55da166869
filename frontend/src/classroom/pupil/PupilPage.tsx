import "../../studio/studio.css";
import { useMemo, useState } from "preact/hooks";
import { Engine } from "../../engine/client";
import { useSession } from "../../studio/context";
import { Running } from "../../studio/Running";
import { Desk } from "./Desk";
import { Ended } from "./Ended";
import { JoinForm } from "./JoinForm";

/** A pupil's page. Without a code in its link, it goes on in the room that this browser is in. */
export function PupilPage({ code }: { code: string }) {
  // A database of its own keeps a room apart from whatever this browser has taught in the Studio.
  const engine = useMemo(() => new Engine({ database: "egolens-pupil" }), []);
  const [wanted, setWanted] = useState(code);
  const stay = () => {
    history.replaceState(null, "", location.pathname);
    setWanted("");
  };
  return (
    <Running engine={engine}>
      <Screen wanted={wanted} onJoined={stay} />
    </Running>
  );
}

function Screen({ wanted, onJoined }: { wanted: string; onJoined: () => void }) {
  const { member } = useSession().state;
  if (!member || (wanted && wanted !== member.code)) return <JoinForm code={wanted} onJoined={onJoined} />;
  return member.status === "closed" || member.status === "refused" ? (
    <Ended member={member} />
  ) : (
    <Desk member={member} />
  );
}
