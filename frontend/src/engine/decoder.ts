import { encode } from "./jpeg";
import type { Video } from "./video";

/** Decoder reads videos and photos, and has the server convert those that this browser cannot. */
export class Decoder {
  readonly #address: string;
  /** The last video converted, which is often played or read again. */
  #last: { file: File; converted: Blob } | undefined;

  constructor(address: string) {
    this.#address = address;
  }

  /** Opens a video. `playable` is the file itself, or what the server made of it. */
  async video(file: File, signal: AbortSignal): Promise<{ video: Video; playable: Blob }> {
    const { Video } = await import("./video");
    const direct = await Video.open(file);
    if (direct) return { video: direct, playable: file };
    if (this.#last?.file !== file) this.#last = { file, converted: await this.#convert(file, signal) };
    const playable = this.#last.converted;
    const video = await Video.open(playable);
    if (!video) throw new Error("this browser decodes no video; update it, or use `egolens classify`");
    return { video, playable };
  }

  /** Returns a photo, upright, as a frame. */
  async photo(file: File, signal: AbortSignal): Promise<Uint8Array> {
    return encode((await this.#bitmap(file, signal)).image);
  }

  /** Returns a photo in a form that an <img> shows. */
  async showable(file: File, signal: AbortSignal): Promise<Blob> {
    const { image, blob } = await this.#bitmap(file, signal);
    image.close();
    return blob;
  }

  async #bitmap(file: File, signal: AbortSignal): Promise<{ image: ImageBitmap; blob: Blob }> {
    const decode = async (blob: Blob) => ({ image: await createImageBitmap(blob), blob });
    return decode(file).catch(async () => decode(await this.#convert(file, signal)));
  }

  async #convert(file: File, signal: AbortSignal): Promise<Blob> {
    const address = new URL(this.#address);
    address.searchParams.set("name", file.name);
    const unreachable = (cause: unknown) => {
      throw new Error("this browser cannot decode it, and the server did not finish converting it; try again", {
        cause,
      });
    };
    const response = await fetch(address, { method: "POST", body: file, signal }).catch(unreachable);
    if (response.ok) return response.blob().catch(unreachable);
    const { error } = (await response.json().catch(unreachable)) as { error: string };
    throw new Error(error);
  }
}
