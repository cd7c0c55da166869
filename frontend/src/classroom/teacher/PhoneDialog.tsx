import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Phone } from "../../engine/types";
import { type Session, useSession } from "../../studio/context";
import { show } from "../../studio/view";
import { Button, Dialog, Notice, sentence } from "../../ui";
import { Steps } from "../device/Sheet";
import { linkTo } from "../links";
import { CheckDialog } from "./CheckDialog";
import { AddressChoice, Unreachable, useReach } from "./network";
import { QR } from "./QR";

const pairing = signal(false);

/** Makes a phone the source, and shows its code until one connects. */
export async function pairPhone({ run }: Session): Promise<void> {
  show("live");
  await run("setSource", { kind: "phone" });
  pairing.value = true;
}

export function PhoneDialog() {
  const { phone } = useSession().state;
  const done = !phone || phone.connected;
  useEffect(() => {
    if (done) pairing.value = false;
  }, [done, pairing.value]);
  return pairing.value && !done ? <Pairing phone={phone} /> : null;
}

function Pairing({ phone }: { phone: Phone }) {
  const { engine } = useSession();
  const { reach, error } = useReach();
  const [checking, setChecking] = useState(false);
  const problem = error ?? phone.problem;
  if (checking && reach) return <CheckDialog reach={reach} onClose={() => setChecking(false)} />;
  return (
    <Dialog title="Use a phone as the camera" wide onClose={() => engine.stopSource()}>
      {problem && <Notice kind="error">{sentence(problem)}</Notice>}
      {reach && <Unreachable reach={reach} />}
      {reach && (
        <div class="beside-qr">
          <div class="stack tight">
            <QR link={linkTo(reach.root, { kind: "camera", code: phone.code })} label="The phone’s link" />
            <AddressChoice reach={reach} />
          </div>
          <div class="stack loose">
            <Steps
              steps={[
                "Put the phone on the same Wi-Fi as this computer, and scan the code.",
                ...(reach.warns
                  ? ["Its browser will warn you. The page that opens first says why, and what to tap."]
                  : []),
                "Allow the camera. Its picture appears here.",
                "Strap the phone to your chest, facing your hands, and teach as usual.",
              ]}
            />
            <div>
              <Button size="small" onClick={() => setChecking(true)}>
                Nothing happens?
              </Button>
            </div>
          </div>
        </div>
      )}
    </Dialog>
  );
}
