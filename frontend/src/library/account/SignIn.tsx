import { LockKeyhole } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button, Field, toastError } from "../../ui";
import { call } from "../api";
import { Form } from "../Form";
import type { Link } from "../types";
import { identify, signOut } from "./session";

export function SignIn() {
  const signIn = async (field: (name: string) => string) => {
    await call("sign-in", { name: field("name"), password: field("password") });
    // A session may have run out in this very page, which then still holds that account's edits and imports.
    location.reload();
  };
  return (
    <Gate title="Sign in to the Library" text="Your footage is private to your account.">
      <Form action="Sign in" onSubmit={signIn}>
        <NameField />
        <Field label="Password">
          <input name="password" type="password" autocomplete="current-password" required />
        </Field>
      </Form>
      <p class="small muted">
        First time, or forgotten your password? On the machine that runs egolens, <code>egolens account link</code>{" "}
        prints a link that lets you in.
      </p>
    </Gate>
  );
}

export function Claim({ link }: { link: Link }) {
  const claim = async (field: (name: string) => string) => {
    await call("claim", { name: field("name"), password: field("password") });
    await identify();
  };
  return (
    <Gate
      title={link.claimed ? "Choose a new password" : "Set up your Library"}
      text="The Library keeps days of footage on this server. Only you see yours, until you share a day."
    >
      <Form action={link.claimed ? "Save and sign in" : "Open my Library"} onSubmit={claim}>
        <NameField name={link.name} />
        <NewPasswordField label="Password" />
      </Form>
      <Button kind="quiet" onClick={() => signOut().catch(toastError)}>
        Sign in to another account
      </Button>
    </Gate>
  );
}

export function NameField({ name }: { name?: string }) {
  return (
    <Field label="Name">
      <input name="name" defaultValue={name} autocomplete="username" autocapitalize="none" required />
    </Field>
  );
}

export function NewPasswordField({ label }: { label: string }) {
  return (
    <Field label={label} hint="At least 8 characters.">
      <input name="password" type="password" autocomplete="new-password" required />
    </Field>
  );
}

function Gate({ title, text, children }: { title: string; text: string; children: ComponentChildren }) {
  return (
    <section class="card stack gate">
      <span class="empty-icon">
        <LockKeyhole aria-hidden />
      </span>
      <div class="stack tight">
        <h1>{title}</h1>
        <p class="muted">{text}</p>
      </div>
      {children}
    </section>
  );
}
