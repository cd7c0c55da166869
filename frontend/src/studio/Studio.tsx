import "./studio.css";
import { AppWindow, CircleAlert } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Engine } from "../engine/client";
import { Button, dismissErrors, Empty, Header, Loading, toast, toastError } from "../ui";
import { Session, SessionContext } from "./context";
import { ProjectMenu } from "./keep/ProjectMenu";
import { Status } from "./keep/Status";
import { Present } from "./live/Present";
import { view } from "./view";
import { Workspace } from "./Workspace";

/** The whole page. */
export function Studio({ engine }: { engine: Engine }) {
  const state = engine.state.value;
  useEffect(() => {
    engine.onNotice = ({ kind, text }) => (kind === "error" ? toastError(text) : toast(text));
  }, [engine]);
  const source = state?.source?.kind;
  useEffect(() => source && dismissErrors(), [source]);

  if (!state) {
    return (
      <>
        <Header page="studio" />
        <main class="page">
          <Waiting engine={engine} />
        </main>
      </>
    );
  }
  return (
    <SessionContext.Provider value={new Session(engine, state)}>
      {view.value === "present" && state.source ? (
        <Present />
      ) : (
        <>
          <Header page="studio">
            <Status />
            <ProjectMenu />
          </Header>
          <Workspace key={state.project.id} />
        </>
      )}
    </SessionContext.Provider>
  );
}

/** What shows in place of a page whose engine is not running. */
export function Waiting({ engine }: { engine: Engine }) {
  switch (engine.phase.value) {
    case "elsewhere":
      return (
        <Empty
          icon={AppWindow}
          title="The Studio is open in another tab"
          text="One tab works at a time, so that neither overwrites the other. Nothing is lost by moving."
        >
          <Button kind="primary" onClick={() => engine.takeOver()}>
            Use it here
          </Button>
        </Empty>
      );
    case "dead":
      return (
        <div role="alert">
          <Empty icon={CircleAlert} title="Something went wrong" text={engine.failure.value}>
            <Button kind="primary" onClick={() => location.reload()}>
              Reload
            </Button>
          </Empty>
        </div>
      );
    default:
      return <Loading label="Opening the Studio" />;
  }
}
