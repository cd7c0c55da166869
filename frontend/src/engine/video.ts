import {
  BlobSource,
  EncodedPacketSink,
  Input,
  type InputVideoTrack,
  MATROSKA,
  MP4,
  QTFF,
  type VideoSample,
  VideoSampleSink,
  WEBM,
} from "mediabunny";
import { encode } from "./jpeg";

/** Containers that a <video> plays too. The server converts the rest. */
const formats = [MP4, QTFF, WEBM, MATROSKA];

/** Stamps are floats, so a frame is asked for just after it appears. */
const nudge = 1e-6;

/** Video reads upright frames from a file, which stays on disk. Times count from its first frame. */
export class Video {
  /** When each frame appears, in rising order. */
  times = new Float64Array();
  /** When the last frame stops showing. */
  end = 0;
  /** The time that a player shows at the first frame. */
  lead = 0;

  readonly #input: Input;
  readonly #track: InputVideoTrack;
  readonly #sink: VideoSampleSink;
  #frames: AsyncGenerator<VideoSample | null, void> | undefined;

  private constructor(input: Input, track: InputVideoTrack) {
    this.#input = input;
    this.#track = track;
    this.#sink = new VideoSampleSink(track);
  }

  /** Returns null if this browser cannot decode the file. */
  static async open(file: Blob): Promise<Video | null> {
    const input = new Input({ source: new BlobSource(file), formats });
    try {
      const track = await input.getPrimaryVideoTrack();
      if (track && (await track.canDecode())) {
        const video = new Video(input, track);
        if (await video.#index()) return video;
      }
    } catch {
      // The server reads more kinds of file, and says better what is wrong with the rest.
    }
    input.dispose();
    return null;
  }

  /** Has `next` give the frames at these of `times`, which must not fall. */
  select(times: Float64Array): void {
    this.#frames = this.#sink.samplesAtTimestamps(times.map((time) => this.lead + time + nudge));
  }

  async next(): Promise<Uint8Array> {
    const frame = (await this.#frames?.next())?.value;
    if (!frame) throw new Error("a frame is missing");
    return encode(frame.toVideoFrame(), frame).finally(() => frame.close());
  }

  close(): void {
    void this.#frames?.return().catch(() => {});
    this.#input.dispose();
  }

  /** Lists the frames, and reports whether the first decodes and the last is there. */
  async #index(): Promise<boolean> {
    const packets = new EncodedPacketSink(this.#track);
    const stamps: number[] = [];
    let end = 0;
    for await (const packet of packets.packets(undefined, undefined, { metadataOnly: true })) {
      // An edit list hides the frames before zero.
      if (packet.timestamp < 0) continue;
      stamps.push(packet.timestamp);
      end = Math.max(end, packet.timestamp + packet.duration);
    }
    const sorted = Float64Array.from(new Set(stamps)).sort();
    this.lead = sorted[0] ?? 0;
    this.times = sorted.map((stamp) => stamp - this.lead);
    this.end = end - this.lead;
    if (sorted.length === 0 || !(await packets.getPacket(Number.POSITIVE_INFINITY))) return false;
    const first = await this.#sink.getSample(this.lead + nudge);
    first?.close();
    return first !== null;
  }
}
