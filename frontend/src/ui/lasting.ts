import { useEffect, useState } from "preact/hooks";

/** Returns whether a condition has held for some time, so that one that passes at once shows nothing. */
export function useLasting(condition: boolean, milliseconds: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = setTimeout(() => setLasted(condition), milliseconds);
    return () => clearTimeout(timer);
  }, [condition, milliseconds]);
  return condition && lasted;
}
