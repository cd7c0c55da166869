import { useEffect, useMemo, useState } from "preact/hooks";

/** Returns an address for a blob, which holds until the blob changes. */
export function useAddress(blob: Blob | null | undefined): string | undefined {
  const address = useMemo(() => (blob ? URL.createObjectURL(blob) : undefined), [blob]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return address;
}

/** Returns the result of the latest load, or its error. A new key starts a new load. */
export function useLoaded<T>(key: string, load: () => Promise<T>): { value?: T; error?: Error } {
  const [result, setResult] = useState<{ value?: T; error?: Error }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ value }),
      (error: Error) => wanted && setResult({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return result;
}
