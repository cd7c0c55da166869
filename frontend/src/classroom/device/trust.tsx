import { Steps } from "./Sheet";

export type Browser = "chrome" | "safari" | "firefox";

/** Guesses whose instructions fit. An iPad says that it is a Mac. */
export function thisBrowser(): Browser {
  const agent = navigator.userAgent;
  if (/Firefox|FxiOS/.test(agent)) return "firefox";
  return /Chrome|CriOS/.test(agent) ? "chrome" : "safari";
}

const apple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

/** How to install the server's authority, after which there is no warning. */
export function InstallCertificate() {
  const appleSteps = [
    <>
      Open <b>Settings</b>, tap <b>Profile Downloaded</b>, then <b>Install</b>.
    </>,
    <>
      In <b>General → About → Certificate Trust Settings</b>, turn on <b>egolens classroom</b>.
    </>,
  ];
  const otherSteps = [
    <>
      In the device’s or browser’s settings, search for <b>certificate</b>, and install the file as a{" "}
      <b>CA certificate</b> or <b>authority</b>. On a school’s device, its administrator does this.
    </>,
  ];
  const download = <a href="egolens.crt">Download the certificate</a>;
  return (
    <div class="stack small">
      <Steps steps={[download, ...(apple ? appleSteps : otherSteps), "Scan the code again."]} />
      <p class="muted">It works only for addresses on a local network, never for a site on the internet.</p>
    </div>
  );
}
