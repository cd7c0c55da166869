import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ask } from "../../engine/classroom";
import { Notice, useLoad } from "../../ui";

/** How other devices reach the server: its classroom.Network. */
interface Network {
  lan: boolean;
  addresses: { url: string; via: string }[];
  fingerprint: string;
}

/** Reach is a network with the teacher's choice of address. */
export interface Reach extends Network {
  /** The root of the pages for a QR code. It is this page's own while the server names none. */
  root: string;
  /** Whether browsers warn of the certificate there. */
  warns: boolean;
}

const refreshMilliseconds = 5000;
const storageKey = "egolens-address";
const latest = signal<Network | undefined>(undefined);
const chosen = signal(localStorage.getItem(storageKey));

/** Follows the server's addresses, which change with its Wi-Fi. The last that it gave stay while it is down. */
export function useReach(): { reach?: Reach; error?: string } {
  const { error, reload } = useLoad(async () => {
    latest.value = await (await ask("api/classroom")).json();
  });
  useEffect(() => {
    const timer = setInterval(reload, refreshMilliseconds);
    return () => clearInterval(timer);
  }, [reload]);
  const network = latest.value;
  if (!network) return { error };
  const address = network.addresses.find(({ url }) => url === chosen.value) ?? network.addresses[0];
  const root = address?.url ?? new URL("./", document.baseURI).href;
  return { reach: { ...network, root, warns: !!address && !!network.fingerprint && root.startsWith("http:") } };
}

/** Returns an address as one would type it. A browser tries plain HTTP by itself. */
export function typed(url: string): string {
  return url.replace(/^http:\/\/|\/$/g, "");
}

/** Chooses among the addresses, if there are several. */
export function AddressChoice({ reach }: { reach: Reach }) {
  const choose = (url: string) => {
    chosen.value = url;
    localStorage.setItem(storageKey, url);
  };
  if (reach.addresses.length < 2) return null;
  return (
    <select
      class="compact"
      aria-label="Address"
      value={reach.root}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      {reach.addresses.map(({ url, via }) => (
        <option key={url} value={url}>
          {typed(url)}
          {via && ` (${via})`}
        </option>
      ))}
    </select>
  );
}

/** Says so if no other device can reach the server. */
export function Unreachable({ reach }: { reach: Reach }) {
  if (reach.addresses.length > 0 || reach.root.startsWith("https:")) return null;
  return (
    <Notice kind="warning">
      {reach.lan ? (
        "This computer is on no network. Join the Wi-Fi that the other devices use, or share one from a phone."
      ) : (
        <span>
          Other devices cannot reach this computer yet. Stop egolens, and start it again as{" "}
          <code>egolens serve --lan</code>, or in a clone as <code>make run ARGS=--lan</code>. This page goes on by
          itself.
        </span>
      )}
    </Notice>
  );
}
