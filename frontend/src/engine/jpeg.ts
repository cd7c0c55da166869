/**
 * Frames travel at twice the network's input size, and the server shrinks them. At its own size, JPEG's blocks
 * would show in the vectors.
 */
export const side = 448;

const quality = 0.85;

let context: OffscreenCanvasRenderingContext2D | undefined;

/** Squeezes a picture into a square JPEG. It has done with the picture by the time it returns. */
export async function encode(picture: CanvasImageSource): Promise<Uint8Array> {
  context ??= new OffscreenCanvas(side, side).getContext("2d", { alpha: false }) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = "medium";
  context.clearRect(0, 0, side, side);
  context.drawImage(picture, 0, 0, side, side);
  const blob = await context.canvas.convertToBlob({ type: "image/jpeg", quality });
  return new Uint8Array(await blob.arrayBuffer());
}

/** Encodes a bitmap and frees it. */
export function encodeBitmap(image: ImageBitmap | VideoFrame): Promise<Uint8Array> {
  const jpeg = encode(image);
  image.close();
  return jpeg;
}
