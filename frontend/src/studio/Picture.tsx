import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  blob: Blob | null | undefined;
  /** "" hides it from screen readers. */
  alt: string;
  /** The pixels along a side to keep, where the picture is shown much smaller than it is. */
  side?: number;
}

/**
 * A square picture from the engine, or a blank of the same size until there is one. It is a canvas because pictures
 * change several times a second, and browsers cache every one that an <img> has shown.
 */
export function Picture({ blob, alt, side }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const turns = useRef({ asked: 0, drawn: 0 }).current;
  useLayoutEffect(() => {
    if (!blob) return;
    const turn = ++turns.asked;
    createImageBitmap(blob, { resizeWidth: side, resizeQuality: "medium" }).then(
      (image) => {
        // Decoding can finish out of order.
        if (turn > turns.drawn && canvas.current) {
          turns.drawn = turn;
          draw(canvas.current, image);
        }
        image.close();
      },
      () => {}, // a damaged picture leaves the one before it
    );
  }, [blob, side]);
  if (!blob) return <span class="picture" />;
  return <canvas ref={canvas} class="picture" role="img" aria-label={alt} aria-hidden={!alt} />;
}

function draw(canvas: HTMLCanvasElement, image: ImageBitmap): void {
  // Setting a size, even the same, makes the canvas anew.
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  canvas.getContext("2d")?.drawImage(image, 0, 0);
}
