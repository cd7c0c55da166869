import "../classroom.css";
import type { ComponentChildren } from "preact";
import { Header } from "../../ui";

/** A page with one thing to do. */
export function Sheet({ title, lead, children }: { title: string; lead?: string; children: ComponentChildren }) {
  return (
    <>
      <Header />
      <main class="page sheet stack loose">
        <div class="stack tight">
          <h1>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {children}
      </main>
    </>
  );
}

/** Things to do in turn. */
export function Steps({ steps }: { steps: ComponentChildren[] }) {
  return (
    <ol class="stack to-do">
      {steps.map((step, index) => (
        <li key={index} class="numbered">
          <span>{step}</span>
        </li>
      ))}
    </ol>
  );
}
