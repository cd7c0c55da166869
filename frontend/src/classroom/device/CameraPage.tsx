import { Camera, CameraOff, ShieldCheck, SwitchCamera } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { keepAwake } from "../../engine/awake";
import { Button, messageOf, Notice, Viewfinder } from "../../ui";
import { Lender } from "./lender";
import { Sheet } from "./Sheet";

/** Lends this phone's camera to the Studio that showed the code. */
export function CameraPage({ code }: { code: string }) {
  const lender = useMemo(() => new Lender(), []);
  const { camera } = lender;
  const [refusal, setRefusal] = useState("");
  const open = (facing: "user" | "environment") =>
    camera.open({ facing }).then(
      () => setRefusal(""),
      (error) => setRefusal(messageOf(error)),
    );
  useEffect(() => void open("environment"), []);

  const stream = camera.stream.value;
  useEffect(() => {
    if (!stream) return;
    const lending = new AbortController();
    lending.signal.addEventListener("abort", keepAwake());
    void lender.lend(code, lending.signal);
    return () => lending.abort();
  }, [stream]);

  if (!stream) {
    return (
      <Sheet title="Use this phone as the camera" lead="What it sees goes to the Studio that showed you the code.">
        {refusal && <Notice kind="error">{refusal}</Notice>}
        <Button kind="primary" size="large" icon={Camera} onClick={() => open("environment")}>
          Turn on the camera
        </Button>
      </Sheet>
    );
  }
  const problem = lender.problem.value;
  return (
    <Sheet
      title={problem === "" ? "This phone is the camera" : "Waiting for the Studio"}
      lead={
        problem === ""
          ? "Strap it on, facing your hands. Leave this page open and the screen on."
          : "On the computer, choose the source “A phone”. This page goes on by itself."
      }
    >
      <Viewfinder class="viewfinder" stream={stream} onAspect={(aspect) => Object.assign(lender, { aspect })} />
      {problem && <p class="small muted">{problem}</p>}
      <div class="stack tight">
        {camera.devices.value.length > 1 && (
          <Button icon={SwitchCamera} onClick={() => open(camera.current.value?.mirrored ? "environment" : "user")}>
            Other camera
          </Button>
        )}
        <Button icon={CameraOff} onClick={() => camera.close()}>
          Turn off
        </Button>
      </div>
      <p class="aside">
        <ShieldCheck aria-hidden />
        Frames go to that Studio and nowhere else. This phone keeps none.
      </p>
    </Sheet>
  );
}
