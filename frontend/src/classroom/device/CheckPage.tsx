import { useEffect, useMemo, useState } from "preact/hooks";
import { Camera } from "../../engine/camera";
import { Button, messageOf, Notice, Viewfinder } from "../../ui";
import { Checklist } from "../Checklist";
import { report, type Step, steps } from "../links";
import { Sheet } from "./Sheet";
import { InstallCertificate } from "./trust";

const socketMilliseconds = 10_000;

function socketOpens(): Promise<boolean> {
  const socket = new WebSocket(new URL("api/reach", document.baseURI).href.replace(/^http/, "ws"));
  return new Promise((resolve) => {
    socket.onopen = () => resolve(true);
    socket.onclose = () => resolve(false);
    setTimeout(() => socket.close(), socketMilliseconds);
  });
}

/** Tries what a lesson needs of this device, and says what to do about the first thing that fails. */
export function CheckPage() {
  const camera = useMemo(() => new Camera(() => {}), []);
  const [{ step, problem }, setProgress] = useState<{ step: Step; problem?: string }>({ step: "socket" });
  const reach = (step: Step, problem?: string) => {
    setProgress({ step, problem });
    report(step);
  };
  const check = async () => {
    if (!isSecureContext) return reach("certificate", "This address is plain HTTP, which gets no camera. Use HTTPS.");
    if (!(await socketOpens())) return reach("socket", "Pages arrive, but a websocket does not.");
    reach("camera");
    await camera.open().then(
      () => reach("ready"),
      (error) => reach("camera", messageOf(error)),
    );
  };
  useEffect(() => void check(), []);

  const stream = camera.stream.value;
  return (
    <Sheet title={step === "ready" ? "This device is ready" : "Checking this device"}>
      <div class="card">
        <Checklist passed={1 + steps.indexOf(step)} failed={!!problem}>
          {problem ?? (step === "camera" && "Allow the camera when the browser asks.")}
          {step === "socket" && problem && (
            <>
              <p>
                A proxy must pass websockets on. With egolens’s own certificate, an iPhone or iPad may open them only
                once that is installed:
              </p>
              <InstallCertificate />
            </>
          )}
          {step === "camera" && problem && (
            <p class="muted">
              If this page opened inside a scanner or a chat app, open it in the browser. On a school’s device, its
              administrator may have to allow the camera for {location.host}.
            </p>
          )}
        </Checklist>
      </div>
      {problem && (
        <Button kind="primary" size="large" onClick={check}>
          Try again
        </Button>
      )}
      {stream && (
        <>
          <Viewfinder class="viewfinder" stream={stream} />
          <Notice>This picture goes nowhere. You can close the page.</Notice>
        </>
      )}
    </Sheet>
  );
}
