import "./welcome.css";
import { Camera, FolderOpen, PersonStanding, ShieldCheck, Sparkles, Users } from "lucide-preact";
import { activityColour, Button } from "../ui";
import { attempt, useSession } from "./context";
import { show } from "./view";
import { addEveryday } from "./words/actions";

// Each sketch is a body, and the limbs that move in three moments of the movement, on a grid of 120 by 120.
const sketches = [
  {
    name: "Wave",
    body: "M60 42v32M60 74l-11 34M60 74l11 34M60 47L45 60l-3 17",
    moments: ["M60 47l20 2 17-10", "M60 47l19-3 12-16", "M60 47l18-6 3-21"],
  },
  {
    name: "Star jump",
    body: "M60 42v32",
    moments: [
      "M29 63l31-16 31 16M52 108l8-34 8 34",
      "M25 44l35 3 35-3M44 106l16-32 16 32",
      "M31 25l29 22 29-22M36 101l24-27 24 27",
    ],
  },
  {
    name: "Kick",
    body: "M60 42l1 32-5 34M60 47L43 55l-9 13M60 47l16 9 12-6",
    moments: ["M61 74l10 15 4 18", "M61 74l16 10 13 14", "M61 74l17 3 18 5"],
  },
];

const steps = [
  { title: "Show", text: "Act out each activity for a few seconds. A countdown keeps your hands free." },
  { title: "Watch", text: "It names what you do as you do it, and says so when it has no idea." },
  { title: "Ask why", text: "See which part of the picture, and which movement, led to each answer." },
];

/** The first screen of an empty project. */
export function Welcome({ onSkip }: { onSkip: () => void }) {
  const session = useSession();
  const { engine } = session;
  return (
    <div class="welcome">
      <div class="stack loose">
        <h1>Teach a camera what you’re doing</h1>
        <p class="welcome-lead muted">
          Show it a few activities, and a minute later it recognises them live. It learns from movement as well as from
          looks.
        </p>
        <div class="row">
          <Button kind="primary" size="large" icon={Camera} onClick={() => attempt(engine.useCamera())}>
            Start with my camera
          </Button>
          <Button size="large" icon={PersonStanding} onClick={() => attempt(engine.usePractice())}>
            Try drawn figures
          </Button>
        </div>
        <div class="row tight">
          <Button class="flush" kind="quiet" icon={FolderOpen} onClick={onSkip}>
            Start from videos or photos
          </Button>
          <Button kind="quiet" icon={Users} onClick={() => show("room")}>
            Teach with a class
          </Button>
        </div>
      </div>
      <div class="sketches" aria-hidden>
        {sketches.map(({ name, body, moments }, index) => (
          <figure key={name} style={{ "--colour": activityColour(index) }}>
            <svg viewBox="10 4 100 112" aria-hidden="true">
              {moments.map((limbs) => (
                <path key={limbs} class="sketch-moment" d={limbs} />
              ))}
              <path d={body} />
              <circle cx="60" cy="26" r="6" />
            </svg>
            <figcaption>{name}</figcaption>
          </figure>
        ))}
      </div>
      <section class="welcome-everyday" aria-label="With no teaching">
        <Sparkles aria-hidden />
        <div class="grow">
          <h2>Or skip the teaching</h2>
          <p class="muted">It already knows cooking, reading, cycling and more, and learns any other from its name.</p>
        </div>
        <Button kind="soft" size="large" onClick={() => addEveryday(session)}>
          Recognise everyday activities
        </Button>
      </section>
      <ol class="welcome-steps">
        {steps.map(({ title, text }) => (
          <li key={title}>
            <h2 class="numbered">{title}</h2>
            <p class="muted">{text}</p>
          </li>
        ))}
      </ol>
      <p class="welcome-privacy small muted">
        <ShieldCheck aria-hidden />
        Frames go to your own egolens server and nowhere else. What you teach stays in this browser.
      </p>
    </div>
  );
}
