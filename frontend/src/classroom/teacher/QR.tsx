import "./teacher.css";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** A link as a QR code. It is dark on white in either theme, as not every scanner reads the reverse. */
export function QR({ link, label }: { link: string; label: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(link, { ecc: "M", border: 3 });
    const cells = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, path: cells.join("") };
  }, [link]);
  return (
    <a class="qr" href={link} target="_blank" rel="noreferrer">
      <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
        <path d={path} />
      </svg>
    </a>
  );
}
