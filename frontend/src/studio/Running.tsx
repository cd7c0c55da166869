import { AppWindow, CircleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Engine } from "../engine/client";
import { Button, Empty, Header, Loading, toastError } from "../ui";
import { Session, SessionContext } from "./context";

/** Gives its children a session while the engine runs, and otherwise says why it does not. */
export function Running({ engine, page, children }: { engine: Engine; page?: "studio"; children: ComponentChildren }) {
  useLayoutEffect(() => {
    engine.onNotice = toastError;
  }, [engine]);
  const session = useMemo(() => {
    const state = engine.state.peek();
    return state && new Session(engine, state);
  }, [engine, engine.phase.value]);
  if (session) return <SessionContext.Provider value={session}>{children}</SessionContext.Provider>;
  return (
    <>
      <Header page={page} />
      <main class="page">
        <Waiting engine={engine} />
      </main>
    </>
  );
}

function Waiting({ engine }: { engine: Engine }) {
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
