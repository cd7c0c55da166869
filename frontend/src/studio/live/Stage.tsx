import { Camera, Film, PersonStanding, Smartphone, Square, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { pairPhone } from "../../classroom/teacher/PhoneDialog";
import type { Recording } from "../../engine/types";
import { Button, FileButton, footageTypes, picked, sentence, Viewfinder } from "../../ui";
import { attempt, useSession } from "../context";
import { review } from "../files/actions";
import { Picture } from "../Picture";

/** What the source sees, with its flow picture inset and any recording drawn over it. */
export function Stage({ children }: { children?: ComponentChildren }) {
  const { engine, state } = useSession();
  const { source, recording } = state;
  if (!source) {
    return (
      <div class="stage-off">
        <h2>The camera is off</h2>
        <SourceButtons />
      </div>
    );
  }
  return (
    <div class="stage" data-mirrored={engine.camera.current.value?.mirrored || undefined}>
      <Viewfinder stream={engine.stream.value} />
      {source.practice && <span class="stage-tag badge on-picture">Drawn figure</span>}
      {recording ? <RecordingOverlay recording={recording} /> : <FlowInset />}
      {children}
      {source.problem && (
        <p class="stage-problem" role="alert">
          {sentence(source.problem)}
        </p>
      )}
    </div>
  );
}

/** The ways to turn a source on. */
export function SourceButtons() {
  const session = useSession();
  const { engine, state } = session;
  return (
    <div class="row source-buttons">
      <Button kind="primary" icon={Camera} onClick={() => attempt(engine.useCamera())}>
        Turn on the camera
      </Button>
      {session.everyday.length > 0 && !state.member ? (
        <FileButton icon={Film} accept={footageTypes} multiple onFiles={(files) => review(session, picked(files))}>
          Open a video or photos
        </FileButton>
      ) : (
        <Button icon={PersonStanding} onClick={() => attempt(engine.usePractice())}>
          Use drawn figures
        </Button>
      )}
      {!state.member && (
        <Button icon={Smartphone} onClick={() => pairPhone(session)}>
          Use a phone
        </Button>
      )}
    </div>
  );
}

function FlowInset() {
  const flow = useSession().engine.live.value?.flow;
  if (!flow) return null;
  return (
    <figure class="stage-flow" title="Colour shows the direction of movement, and its strength the speed">
      <Picture blob={flow} alt="Flow picture" />
      <figcaption>Motion</figcaption>
    </figure>
  );
}

function RecordingOverlay({ recording }: { recording: Recording }) {
  const { state, run, colour, nameOf } = useSession();
  const { phase, remaining, seconds } = recording;
  const name = nameOf(recording.activity);
  const figure = state.source?.practice;
  const overlay = useRef<HTMLDivElement>(null);

  // The button that began the recording is disabled or gone, and may have been far down a phone's page.
  useEffect(() => {
    overlay.current?.scrollIntoView({ block: "nearest" });
    overlay.current?.querySelector("button")?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent) => key === "Escape" && run("stopRecording", { keep: false });
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [run]);

  return (
    <div ref={overlay} class="recording" data-phase={phase} style={{ "--colour": colour(name) }}>
      <p class="recording-prompt" role="status" aria-label="Recording">
        <span>{phase === "countdown" ? "Get ready for" : "Recording"}</span> <strong>{name}</strong>
        {figure?.standIn && <small>, with {figure.doing} in its place</small>}
      </p>
      {phase === "countdown" ? (
        <span class="recording-count figures" aria-hidden>
          {Math.max(1, Math.ceil(remaining))}
        </span>
      ) : (
        <span class="recording-progress" style={{ scale: `${1 - remaining / seconds} 1` }} />
      )}
      <div class="row tight recording-buttons">
        {phase === "recording" && (
          <Button class="on-picture" size="small" icon={X} onClick={() => run("stopRecording", { keep: false })}>
            Discard
          </Button>
        )}
        <Button
          key="stop"
          class="on-picture"
          size="small"
          icon={Square}
          onClick={() => run("stopRecording", { keep: true })}
        >
          Stop
        </Button>
      </div>
    </div>
  );
}
