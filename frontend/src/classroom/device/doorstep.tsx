import { ArrowRight, ShieldCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { mount, Segmented } from "../../ui";
import { report } from "../links";
import { Sheet, Steps } from "./Sheet";
import { type Browser, InstallCertificate, thisBrowser } from "./trust";

const probeMilliseconds = 4000;

// The server gives this page for every address of plain HTTP, on the port that speaks HTTPS too.
const secure = new URL(location.href.replace(/^http:/, "https:"));
if (secure.pathname === "/" || secure.pathname.startsWith("/doorstep")) secure.pathname = "/join";

const browsers: { value: Browser; label: string; buttons: string[] }[] = [
  { value: "chrome", label: "Chrome", buttons: ["Advanced", `Proceed to ${location.hostname}`] },
  { value: "safari", label: "Safari", buttons: ["Show Details", "visit this website", "Visit Website"] },
  { value: "firefox", label: "Firefox", buttons: ["Advanced", "Accept the Risk and Continue"] },
];

/** Explains the warning that the browser is about to give. */
function Doorstep() {
  const [browser, setBrowser] = useState(thisBrowser);
  const buttons = browsers.find(({ value }) => value === browser)?.buttons ?? [];
  return (
    <Sheet
      title="Your browser is about to warn you"
      lead="It will say that the connection is not private. That is because the computer in your room made its own certificate, which your browser has never met. The connection is still encrypted."
    >
      <section class="card stack">
        <h2>On the next screen</h2>
        <Segmented label="Your browser" value={browser} options={browsers} onChange={setBrowser} />
        <Steps
          steps={buttons.map((button) => (
            <>
              Tap <b>{button}</b>
            </>
          ))}
        />
      </section>
      <a class="button" data-kind="primary" data-size="large" href={secure.href}>
        Continue <ArrowRight aria-hidden />
      </a>
      <p class="aside">
        <ShieldCheck aria-hidden />
        <span>
          Go on only if the screen in your room shows <b>{location.host}</b>. On any other site, a warning like this
          means stop.
        </span>
      </p>
      <details>
        <summary class="small">No way past the warning?</summary>
        <InstallCertificate />
      </details>
    </Sheet>
  );
}

// This page came through the same port, so if HTTPS fails, it is the certificate that stops it.
fetch(new URL("/api/reach", secure), { mode: "no-cors", signal: AbortSignal.timeout(probeMilliseconds) }).then(
  () => location.replace(secure),
  () => {
    report("certificate");
    mount(<Doorstep />);
  },
);
addEventListener("hashchange", () => location.reload());
