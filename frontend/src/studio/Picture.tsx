import { useAddress } from "./hooks";

/** A square picture from the engine, or a blank of the same size until there is one. */
export function Picture({ blob, alt }: { blob: Blob | null | undefined; alt: string }) {
  const address = useAddress(blob);
  return address ? <img class="picture" src={address} alt={alt} draggable={false} /> : <span class="picture" />;
}
