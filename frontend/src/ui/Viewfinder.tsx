import { useEffect, useRef } from "preact/hooks";

interface Props {
  stream: MediaStream | null;
  class?: string;
  /** Called with the picture's width over its height, whenever that changes. */
  onAspect?: (aspect: number) => void;
}

/** Shows what a camera sees. */
export function Viewfinder({ stream, onAspect, ...rest }: Props) {
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    if (video.current) video.current.srcObject = stream;
  }, [stream]);
  return (
    <video
      ref={video}
      autoplay
      muted
      playsInline
      aria-label="What the camera sees"
      onResize={({ currentTarget }) => onAspect?.(currentTarget.videoWidth / currentTarget.videoHeight)}
      {...rest}
    />
  );
}
