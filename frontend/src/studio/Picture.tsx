import { useEffect, useMemo } from "preact/hooks";

/** Returns an address for a blob, which holds until the blob changes. */
export function useAddress(blob: Blob | null | undefined): string | undefined {
  const address = useMemo(() => (blob ? URL.createObjectURL(blob) : undefined), [blob]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return address;
}

/** A square picture from the engine, or a blank of the same size until there is one. */
export function Picture({ blob, alt }: { blob: Blob | null | undefined; alt: string }) {
  const address = useAddress(blob);
  return address ? <img class="picture" src={address} alt={alt} draggable={false} /> : <span class="picture" />;
}
