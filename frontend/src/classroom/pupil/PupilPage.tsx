import "../../studio/studio.css";
import { useMemo, useState } from "preact/hooks";
import { Engine } from "../../engine/client";
import { Session, SessionContext } from "../../studio/context";
import { Waiting } from "../../studio/Studio";
import { Header, toast, toastError } from "../../ui";
import { Desk } from "./Desk";
import { Ended } from "./Ended";
import { JoinForm } from "./JoinForm";

function startEngine(): Engine {
  // A database of its own keeps a room apart from whatever this browser has taught in the Studio.
  const engine = new Engine({ database: "egolens-pupil" });
  engine.onNotice = ({ kind, text }) => (kind === "error" ? toastError(text) : toast(text));
  return engine;
}

/** A pupil's page. Without a code in its link, it goes on in the room that this browser is in. */
export function PupilPage({ code }: { code: string }) {
  const engine = useMemo(startEngine, []);
  const [wanted, setWanted] = useState(code);
  const state = engine.state.value;
  if (!state) {
    return (
      <>
        <Header />
        <main class="page">
          <Waiting engine={engine} />
        </main>
      </>
    );
  }
  const stay = () => {
    history.replaceState(null, "", location.pathname);
    setWanted("");
  };
  const { seat } = state;
  return (
    <SessionContext.Provider value={new Session(engine, state)}>
      {!seat || (wanted && wanted !== seat.code) ? (
        <JoinForm code={wanted} onJoined={stay} />
      ) : seat.status === "closed" || seat.status === "refused" ? (
        <Ended seat={seat} />
      ) : (
        <Desk seat={seat} />
      )}
    </SessionContext.Provider>
  );
}
