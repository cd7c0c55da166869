import { useSignal } from "@preact/signals";
import { Trash2, UserPlus } from "lucide-preact";
import { Button, Dialog, Field, IconButton, Loaded, toast, toastError, useLoad } from "../../ui";
import { call, visitor } from "../api";
import { Form } from "../Form";
import { href } from "../route";
import type { Account } from "../types";
import { NameField, NewPasswordField } from "./SignIn";
import { identify, signOut } from "./session";

export function People() {
  const me = visitor.value?.account;
  return (
    me && (
      <>
        <div class="stack tight">
          <h1>People</h1>
          <p class="muted">
            Footage is private to its owner, from administrators too. To show someone a day, open it and choose Share.
            To work on many people's days with a team, <a href={href({ view: "studies" })}>start a study</a>.
          </p>
        </div>
        <div class="columns">
          <OwnAccount me={me} />
          {me.admin && <Accounts me={me} />}
        </div>
      </>
    )
  );
}

function OwnAccount({ me }: { me: Account }) {
  const leaving = useSignal(false);
  const rename = async (field: (name: string) => string) => {
    await call("rename-account", field("name"));
    toast(`You now sign in as ${(await identify()).account?.name}.`);
  };
  const changePassword = async (field: (name: string) => string) => {
    await call("change-password", { old: field("old"), new: field("password") });
    toast("Your password is changed, and your other devices are signed out.");
  };
  return (
    <section class="card stack">
      <h2>Your account</h2>
      <Form action="Rename" kind="plain" inline onSubmit={rename}>
        <NameField name={me.name} />
      </Form>
      <hr />
      <Form action="Change password" kind="plain" onSubmit={changePassword}>
        <PresentPassword name="old" />
        <NewPasswordField label="New password" />
      </Form>
      <hr />
      <div class="row">
        <Button kind="danger" icon={Trash2} onClick={() => (leaving.value = true)}>
          Delete my account
        </Button>
      </div>
      {leaving.value && <Deletion account={me} onClose={() => (leaving.value = false)} onDeleted={signOut} />}
    </section>
  );
}

function Accounts({ me }: { me: Account }) {
  const accounts = useLoad(() => call("accounts"));
  const doomed = useSignal<Account>();
  const invitation = useSignal("");
  const invite = async () => {
    invitation.value = new URL(href({ link: await call("invite") }), location.href).href;
  };
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>Accounts</h2>
        <Button kind="primary" icon={UserPlus} onClick={() => invite().catch(toastError)}>
          Invite someone
        </Button>
      </div>
      {invitation.value && (
        <Field
          label="Invitation link"
          hint="Send it to one person, who chooses a name and a password. It works once, within 7 days."
        >
          <input readOnly value={invitation.value} onFocus={({ currentTarget }) => currentTarget.select()} />
        </Field>
      )}
      <Loaded load={accounts}>
        {(accounts) => (
          <ul class="lines">
            {accounts.map((account) => (
              <li key={account.id}>
                <span class="grow truncate">{account.name}</span>
                {account.admin && <span class="badge">Administrator</span>}
                {!account.claimed && <span class="badge">No password yet</span>}
                {account.id !== me.id && (
                  <IconButton
                    icon={Trash2}
                    size="small"
                    label={`Delete ${account.name}`}
                    onClick={() => (doomed.value = account)}
                  />
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {doomed.value && (
        <Deletion account={doomed.value} onClose={() => (doomed.value = undefined)} onDeleted={accounts.reload} />
      )}
    </section>
  );
}

function Deletion(props: { account: Account; onClose: () => void; onDeleted: () => Promise<void> }) {
  const { account, onClose, onDeleted } = props;
  const remove = async (field: (name: string) => string) => {
    await call("delete-account", { account: account.id, password: field("password") });
    onClose();
    await onDeleted();
  };
  return (
    <Dialog title={`Delete the account ${account.name}?`} onClose={onClose}>
      <p>
        Its photos, videos, labels and models are erased from this server's disk. This cannot be undone. Labels that it
        gave on other people's days, as a blind coder too, stay there without its name.
      </p>
      <Form action="Delete for good" kind="danger" onSubmit={remove}>
        <PresentPassword name="password" />
      </Form>
    </Dialog>
  );
}

export function PresentPassword({ name }: { name: string }) {
  return (
    <Field label="Your present password">
      <input name={name} type="password" autocomplete="current-password" required />
    </Field>
  );
}
