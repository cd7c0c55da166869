/**
 * Frames travel at twice the network's input size, and the server shrinks them. At its own size, JPEG's blocks
 * would show in the vectors.
 */
export const side = 448;

/** A frame's width and height in pixels, and its quality from 1 to 100. */
export interface Encoding {
  side: number;
  quality: number;
}

const usual: Encoding = { side, quality: 85 };

/** How a picture is set upright: turned clockwise by so many degrees, and then perhaps mirrored. */
interface Turn {
  rotation?: number;
  flip?: boolean;
}

let context: OffscreenCanvasRenderingContext2D | undefined;
let spare: ImageData | undefined;

/** Squeezes a picture into a square JPEG, and frees it. */
export async function encode(
  picture: ImageBitmap | VideoFrame,
  { rotation = 0, flip }: Turn = {},
  { side, quality }: Encoding = usual,
): Promise<Uint8Array> {
  let image = picture;
  try {
    if ("copyTo" in picture) image = await drawable(picture);
    if (context?.canvas.width !== side) {
      context = new OffscreenCanvas(side, side).getContext("2d", { alpha: false }) as OffscreenCanvasRenderingContext2D;
    }
    context.imageSmoothingQuality = "medium";
    context.resetTransform();
    context.clearRect(0, 0, side, side);
    context.setTransform(flip ? -1 : 1, 0, 0, 1, side / 2, side / 2);
    context.rotate((rotation * Math.PI) / 180);
    context.drawImage(image, -side / 2, -side / 2, side, side);
  } finally {
    picture.close();
    image.close();
  }
  const blob = await context.canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * Copies a frame into a bitmap. Without a GPU, Chromium caches every frame that is drawn, at full size and long after
 * it is closed, which is half a gigabyte for 15 s of 720p. It does not cache bitmaps.
 *
 * Frames that a copy would spoil are returned as they are: those that are turned or of high range, and all in Safari,
 * which ignores the format asked for.
 */
async function drawable(frame: VideoFrame & Turn): Promise<ImageBitmap | VideoFrame> {
  const rgba = { format: "RGBA" } as const;
  const { width = 0, height = 0 } = frame.visibleRect ?? {};
  const plain = (frame.format === "I420" || frame.format === "NV12") && !frame.rotation && !frame.flip;
  if (!plain || frame.allocationSize(rgba) !== 4 * width * height) return frame;
  const pixels = spare?.width === width && spare.height === height ? spare : new ImageData(width, height);
  spare = undefined;
  await frame.copyTo(pixels.data, rgba);
  const bitmap = await createImageBitmap(pixels, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
  spare = pixels;
  return bitmap;
}
