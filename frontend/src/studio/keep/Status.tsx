import { Cpu, ShieldCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, Notice, sentence, WeightsPrompt } from "../../ui";
import { useSession } from "../context";
import { exportFile, switchNetwork } from "./actions";
import { DataDialog } from "./DataDialog";
import { NetworkDialog } from "./NetworkDialog";

const paper = "mmsp-tpmm";

/** The header's buttons for the network and device in use, and for what goes where. */
export function Status() {
  const { state, network } = useSession();
  const [open, setOpen] = useState<"network" | "data">();
  const device = state.connection.devices?.[state.project.backbone];
  const close = () => setOpen(undefined);
  return (
    <>
      <Button
        class="status-button"
        kind="quiet"
        icon={Cpu}
        title="Choose the network"
        onClick={() => setOpen("network")}
      >
        <span>
          {state.project.choice === paper ? paper : network}
          {device && ` on ${device}`}
        </span>
      </Button>
      <Button class="status-button" kind="quiet" icon={ShieldCheck} onClick={() => setOpen("data")}>
        <span>Your data</span>
      </Button>
      {open === "network" && <NetworkDialog onClose={close} />}
      {open === "data" && <DataDialog onClose={close} />}
    </>
  );
}

/** Whatever keeps the Studio from working or from saving, for as long as it lasts. */
export function Problems() {
  const session = useSession();
  const { connection, storage, project, member } = session.state;
  return (
    <>
      {connection.status === "lost" && (
        <Notice kind="warning">
          The server is not answering. Check that egolens is still running; this page reconnects by itself, and nothing
          is lost.
        </Notice>
      )}
      {connection.notice && <Notice>{sentence(connection.notice)}</Notice>}
      {project.words && !member && (
        <WeightsPrompt tower="picture">
          This project recognises activities from words, which needs a download.
        </WeightsPrompt>
      )}
      <SlowServer />
      {storage.problem && (
        <Notice kind="error">
          <span class="grow">{sentence(storage.problem)}</span>
          <Button size="small" onClick={() => exportFile(session, "exportProject")}>
            Export the project
          </Button>
        </Notice>
      )}
    </>
  );
}

/** Says that the server cannot keep up with the project's network, and offers the fastest. */
function SlowServer() {
  const session = useSession();
  const { connection, project, backbones, model, job, source, backlog } = session.state;
  const { slow } = connection;
  const fastest = backbones.find(({ fastest }) => fastest);
  if (slow?.backbone !== project.backbone || job || !(source || backlog)) return null;
  // The rate is of samples with two pictures. Words take one, and need fewer of them.
  const perSecond = project.words ? 2 * slow.rate : slow.rate;
  if ((project.words || project.rate === 1) && perSecond > 1) return null;
  const rate =
    perSecond < 2 / 3
      ? `a sample every ${Math.round(1 / perSecond)} seconds`
      : perSecond < 1.5
        ? "one sample a second"
        : "two samples a second";
  return (
    <Notice kind="warning">
      <span class="grow">
        With {session.network} this server manages about {rate}, so takes wait and the live label lags.
      </span>
      {fastest && !project.words && fastest.name !== project.backbone && model?.origin !== "imported" && (
        <Button size="small" onClick={() => switchNetwork(session, fastest.name)}>
          Switch to the faster {fastest.title}
        </Button>
      )}
    </Notice>
  );
}
