import "./keep.css";
import { useEffect, useState } from "preact/hooks";
import { Button, count, Dialog, hasWeights, Notice, toastError } from "../../ui";
import { useSession } from "../context";
import { switchNetwork } from "./actions";

const descriptions: Record<string, string> = {
  vgg16: "The published method’s network, on smaller pictures that are evened out for dim light.",
  mobilenetv3: "Small and quick: for older laptops and whole classes.",
  "efficientnet-b0": "Small, and good at photos.",
  "dinov2-small": "A transformer, good at telling things and places apart.",
  siglip2: "Knows words, so it recognises activities from their names. A take adds motion.",
  "mmsp-tpmm": "The published method exactly: VGG16 at full size, one sample a second, and no tuning.",
};

async function measure(backbone: string): Promise<number> {
  const response = await fetch(`api/backbones/${backbone}/speed`);
  const body: { rate: number; error?: string } = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body.rate;
}

/** Chooses the project's backbone. Each is measured only once it is chosen, since that may download its weights. */
export function NetworkDialog({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const { state } = session;
  const { choice: current, rate, takes } = state.project;
  const [chosen, setChosen] = useState(current);
  const [speeds, setSpeeds] = useState<Record<string, string>>({});
  // Switching asks before it downloads this one.
  const absent = state.backbones.some(({ name, words }) => name === chosen && words) && !hasWeights("picture");
  useEffect(() => {
    if (!chosen || speeds[chosen] || absent) return;
    const note = (speed: string) => setSpeeds((known) => ({ ...known, [chosen]: speed }));
    note("Measuring…");
    measure(chosen).then(
      (speed) => note(`${speed.toFixed(speed < 10 ? 1 : 0)} samples a second`),
      (error) => {
        note("Not available");
        toastError(error);
      },
    );
  }, [chosen, speeds, absent]);

  const pictured = takes.filter(({ pictures }) => pictures).length;
  return (
    <Dialog
      wide
      title="Choose the network"
      onClose={onClose}
      actions={
        <Button kind="primary" disabled={chosen === current} onClick={() => switchNetwork(session, chosen, onClose)}>
          Switch network
        </Button>
      }
    >
      <p class="muted">
        The network turns each picture into numbers for your model to learn from. Choose one to measure its speed on
        this server; its first use downloads it.
      </p>
      {!current && (
        <Notice>
          This project uses {session.network} with the settings that it was made with, and keeps them until you switch.
        </Notice>
      )}
      <fieldset class="networks" aria-label="Network">
        {state.backbones.map(({ name, title }) => (
          <label key={name} class="option">
            <strong class="row tight">
              <input type="radio" name="backbone" checked={name === chosen} onChange={() => setChosen(name)} />
              {title}
            </strong>
            {speeds[name] && <span class="badge figures">{speeds[name]}</span>}
            <span class="option-text">{descriptions[name]}</span>
          </label>
        ))}
      </fieldset>
      {chosen !== current && pictured > 0 && (
        <Notice>
          The new network has to look at {count(pictured, "take")} again, from the saved pictures.
          {rate === 1 && " Those recorded at one sample a second teach it less than new ones would."}
        </Notice>
      )}
      {chosen !== current && state.room && takes.length > pictured && (
        <Notice>Pupils’ devices send their takes again. Have everyone stay in the room until they have arrived.</Notice>
      )}
      {chosen !== current && takes.length === 0 && state.model && (
        <Notice kind="warning">
          This model works only with its own network. After a switch you would have to teach it again.
        </Notice>
      )}
    </Dialog>
  );
}
