import { useEffect, useState } from "preact/hooks";
import { ask } from "../../engine/classroom";
import { Dialog, Loaded, Notice, useLoad } from "../../ui";
import { Checklist } from "../Checklist";
import { linkTo, type Step, steps } from "../links";
import { AddressChoice, type Reach, typed, Unreachable } from "./network";
import { QR } from "./QR";

const pollMilliseconds = 1000;

const remedies = {
  certificate:
    "The device has reached this computer, and does not trust its certificate yet. Its screen says what to tap. If a school’s device offers no way past the warning, have it install the certificate, or start egolens with the school’s own.",
  socket:
    "Pages arrive, but websockets do not. On an iPhone or iPad, install the certificate, as its screen explains. A proxy must pass websockets on.",
  camera:
    "The device has not given the page its camera. Allow it when asked, or in the browser’s settings for the site. On a school’s device, its administrator may have to.",
};

/** Follows one device through the check before a lesson. */
export function CheckDialog({ reach, onClose }: { reach: Reach; onClose: () => void }) {
  const check = useLoad<{ id: string }>(async () => (await ask("api/checks", { method: "POST" })).json());
  const [step, setStep] = useState<Step | "">("");
  const id = check.value?.id;
  useEffect(() => {
    if (!id) return;
    const look = async () => {
      const latest = await (await ask(`api/checks/${id}`)).json();
      setStep(latest.step);
      if (!latest.id) await check.reload(); // the server has restarted
    };
    // The Studio itself says when the server is down.
    const timer = setInterval(() => look().catch(() => {}), pollMilliseconds);
    return () => clearInterval(timer);
  }, [id]);

  return (
    <Dialog title="Check a device" wide onClose={onClose}>
      <Unreachable reach={reach} />
      <Loaded load={check}>
        {({ id }) => {
          const link = linkTo(reach.root, { kind: "check", code: id });
          return (
            <div class="beside-qr">
              <div class="stack tight">
                <QR link={link} label="The check’s link" />
                <AddressChoice reach={reach} />
                <p class="small muted typed-link">{typed(link)}</p>
              </div>
              <div class="stack">
                <p class="muted">Scan this with a device like your pupils’, on the network that they will use.</p>
                <Checklist passed={step ? 1 + steps.indexOf(step) : 0} failed={!!step}>
                  {step ? step !== "ready" && remedies[step] : <NotReached port={new URL(reach.root).port || "443"} />}
                </Checklist>
                {step === "ready" && <Notice>This device is ready for the lesson.</Notice>}
                {step && step !== "ready" && reach.warns && (
                  <p class="small muted">The certificate’s SHA-256 fingerprint is {reach.fingerprint}.</p>
                )}
              </div>
            </div>
          );
        }}
      </Loaded>
    </Dialog>
  );
}

function NotReached({ port }: { port: string }) {
  return (
    <>
      <p>Nothing has arrived yet. If no page opens on the device:</p>
      <ul>
        <li>Put both on the same Wi-Fi, with no VPN.</li>
        <li>Let port {port} through this computer’s firewall.</li>
        <li>If there is a list under the code, try another address.</li>
        <li>Guest and school Wi-Fi often keep devices apart: use a hotspot or a small router.</li>
      </ul>
    </>
  );
}
