import { Camera, Pause, Play, Sprout, Trees } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Live, Streams, Why } from "../../engine/types";
import { Button, Empty, Loading } from "../../ui";
import { useSession } from "../context";
import { SourceButtons } from "../live/Stage";
import { show } from "../view";

/** Returns the picture of a sample that a stream looks at. */
export function pictureOf(live: Live, stream: Streams): Blob | null {
  return stream === "appearance" ? live.frame : live.flow;
}

/**
 * Has the engine explain an activity's score, or without one the likeliest's. It returns the latest explained
 * sample, whether the model is of a kind that has no explanation, and a button that holds a sample still.
 */
export function useExplained(label?: string) {
  const { engine, state } = useSession();
  const [held, setHeld] = useState<{ live: Live; why: Why }>();
  const [lastPlain, setLastPlain] = useState<Live | null>();
  useEffect(() => {
    // This fails only with an engine that has stopped, which the page already shows.
    const explain = (on: boolean) => engine.send("explain", { on, label }).catch(() => {});
    void explain(true).then(() => setLastPlain(engine.live.peek()));
    return () => void explain(false);
  }, [engine, label]);
  useEffect(() => setHeld(undefined), [label, state.project.streams, state.project.activities]);

  const live = engine.live.value;
  const latest = live?.reading?.why ? { live, why: live.reading.why } : undefined;
  const holdButton = (
    <Button size="small" icon={held ? Play : Pause} onClick={() => setHeld(held ? undefined : latest)}>
      {held ? "Go on" : "Hold"}
    </Button>
  );
  const inexplicable = lastPlain !== undefined && live !== lastPlain && live?.reading?.why === null;
  return { explained: held ?? latest, inexplicable, holdButton };
}

/** Says what is missing before anything can be explained. */
export function NotExplained({ promise, inexplicable }: { promise: string; inexplicable: boolean }) {
  const { model, source } = useSession().state;
  if (!model) {
    return (
      <Empty icon={Sprout} title="Teach it something first" text={promise}>
        <Button kind="primary" onClick={() => show("live")}>
          Go to Live
        </Button>
      </Empty>
    );
  }
  if (!source) {
    return (
      <Empty icon={Camera} title="The camera is off" text={promise}>
        <SourceButtons />
      </Empty>
    );
  }
  if (inexplicable) {
    return (
      <Empty
        icon={Trees}
        title="This model cannot be explained"
        text="The score of a model along time, or of a forest, does not split into exact shares. That of a model taught from takes alone does."
      />
    );
  }
  return <Loading label="Waiting for a sample" />;
}

/** Returns the style that lays an element over a region of a picture. */
export function overRegion({ left, top, right, bottom }: Why["regions"][number]) {
  return { inset: [top, 1 - right, 1 - bottom, left].map((edge) => `${edge * 100}%`).join(" ") };
}
