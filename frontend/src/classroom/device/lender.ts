import { signal } from "@preact/signals";
import { Camera } from "../../engine/camera";
import { callRoom, Refusal } from "../../engine/classroom";
import { Feed } from "../../engine/feed";
import { messageOf } from "../../ui";

/** The Version, Shot and Cue of shared/room. */
const prefix = "2 ";
interface Shot {
  gap: number;
  firstLen: number;
  aspect: number;
}
interface Cue {
  gap: number;
  refusal?: string;
}

const retryMilliseconds = 1000;

/** The server words these refusals for a pupil in a room. */
const refusals: Partial<Record<number, string>> = {
  404: "No Studio is asking for this phone. If its source is “A phone” already, scan its code again.",
  503: "The Studio is not answering. Its page must be open, with the source “A phone”.",
};

function pack(shot: Partial<Shot>, ...frames: Uint8Array[]): Blob {
  return new Blob([prefix, JSON.stringify(shot), "\n", ...(frames as Uint8Array<ArrayBuffer>[])]);
}

/** Lender takes a pair of frames whenever a Studio asks for one. The Studio decides when, and how far apart. */
export class Lender {
  readonly #feed: Feed = new Feed(() => void this.camera.sendStill());
  readonly camera: Camera = new Camera((message) => {
    if (message.type === "camera") this.#feed.use(message.frames);
    if (message.type === "still") this.#feed.receive(message.still);
  });
  /** Null before the first answer, "" while the Studio answers, and otherwise why it does not. */
  readonly problem = signal<string | null>(null);
  aspect = 1;
  readonly #key = crypto.randomUUID();

  /** Answers the Studio with this code until the signal fires. */
  async lend(code: string, signal: AbortSignal): Promise<void> {
    for (let call = pack({}); !signal.aborted; ) {
      try {
        const cue = await this.#call(code, call);
        this.problem.value = "";
        call = cue.gap > 0 ? await this.#shoot(cue.gap, signal) : pack({});
      } catch (error) {
        if (signal.aborted) return;
        this.problem.value = (error instanceof Refusal && refusals[error.status]) || messageOf(error);
        call = pack({});
        await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
      }
    }
  }

  async #call(code: string, call: Blob): Promise<Cue> {
    const answer = new TextDecoder().decode((await callRoom(`api/rooms/${code}`, this.#key, call)) ?? undefined);
    if (!answer.startsWith(prefix))
      throw new Error("the Studio's answer makes no sense to this page; scan its code again");
    const cue: Cue = JSON.parse(answer.slice(prefix.length));
    if (cue.refusal) throw new Error(cue.refusal);
    return cue;
  }

  async #shoot(leastGap: number, signal: AbortSignal): Promise<Blob> {
    const { first, rest } = await this.#feed.pair(leastGap, signal);
    const { gap, second } = await rest();
    return pack({ gap, firstLen: first.length, aspect: this.aspect }, first, second);
  }
}
