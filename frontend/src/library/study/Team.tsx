import { useSignal } from "@preact/signals";
import { Eye, EyeOff, Trash2, Undo2, UserMinus } from "lucide-preact";
import { Button, confirm, Dialog, Field, Loaded, Menu, MenuItem, toast, toastError, useLoad } from "../../ui";
import { PresentPassword } from "../account/People";
import { call } from "../api";
import { Form } from "../Form";
import { href } from "../route";
import type { Member, Role, Study } from "../types";
import { codeOf, loadStudies, place } from "./place";
import { WearerFirstField } from "./Studies";

const roles: Record<Role, { title: string; hint: string }> = {
  coder: { title: "Coder", hint: "Sees and labels only the days dealt to them, until they finish each." },
  lead: { title: "Lead", hint: "Sees all released footage, and runs the study." },
  wearer: { title: "Wearer", hint: "Sees, deletes and releases their own footage, and nobody else's." },
};

export function Team() {
  const { study } = place.value;
  return (
    study && (
      <>
        <div class="stack tight">
          <h1>Team</h1>
          <p class="muted">Members need an account, which an administrator gives under People. Wearers need none.</p>
        </div>
        <div class="columns">
          <Members study={study} />
          <Rules study={study} />
        </div>
      </>
    )
  );
}

function Members({ study }: { study: Study }) {
  const members = useLoad(() => call("members"));
  const role = useSignal<Role>("coder");
  const set = async (member: Parameters<typeof call<"set-member">>[1]) => {
    await call("set-member", member);
    await Promise.all([members.reload(), loadStudies()]);
  };
  const add = async (field: (name: string) => string) => {
    const name = field("name");
    const { obscured } = members.value?.find((member) => member.name.toLowerCase() === name.trim().toLowerCase()) ?? {};
    await set({ name, role: role.value, wearer: Number(field("wearer")), obscured });
    role.value = "coder";
  };
  const remove = async ({ name }: Member) => {
    const text =
      "They lose sight of it at once. Their labels and finished days stay, and their other days can be dealt again.";
    if (await confirm({ title: `Remove ${name} from the study?`, text, action: "Remove", danger: true }))
      await set({ name, role: "" });
  };
  const takeBack = ({ account, name }: Member) =>
    call("take-back", account).then(() => toast(`${name} has no unfinished days now. Deal them out under Progress.`));
  return (
    <section class="card stack">
      <h2>Members</h2>
      <Loaded load={members}>
        {(members) => (
          <ul class="lines" aria-label="Members">
            {members.map((member) => (
              <li key={member.account}>
                <span class="grow truncate">{member.name}</span>
                {member.obscured && <span class="badge">Blurred pictures</span>}
                <span class="badge">
                  {roles[member.role].title} {codeOf(member.wearer)}
                </span>
                <Menu label={`More for ${member.name}`}>
                  <MenuItem
                    disabled={member.role === "lead"}
                    icon={member.obscured ? Eye : EyeOff}
                    onClick={() => set({ ...member, obscured: !member.obscured }).catch(toastError)}
                  >
                    {member.obscured ? "Show them sharp pictures" : "Show them only blurred pictures"}
                  </MenuItem>
                  {member.role === "coder" && (
                    <MenuItem icon={Undo2} onClick={() => takeBack(member).catch(toastError)}>
                      Take back unfinished days
                    </MenuItem>
                  )}
                  <hr />
                  <MenuItem icon={UserMinus} danger onClick={() => remove(member).catch(toastError)}>
                    Remove from the study
                  </MenuItem>
                </Menu>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <hr />
      <Form action="Add to the team" onSubmit={add}>
        <Field label="Their account's name" hint="Naming a member again changes their role.">
          <input name="name" autocomplete="off" autocapitalize="none" required />
        </Field>
        <Field label="Role" hint={roles[role.value].hint}>
          <select value={role.value} onChange={({ currentTarget }) => (role.value = currentTarget.value as Role)}>
            {Object.entries(roles).map(([value, { title }]) => (
              <option key={value} value={value}>
                {title}
              </option>
            ))}
          </select>
        </Field>
        {role.value === "wearer" && (
          <Field label="Which wearer they are">
            <select name="wearer" required>
              <option value="" />
              {study.wearers.map(({ id, code }) => (
                <option key={id} value={id}>
                  {code}
                </option>
              ))}
            </select>
          </Field>
        )}
      </Form>
    </section>
  );
}

function Rules({ study }: { study: Study }) {
  const deleting = useSignal(false);
  const save = async (field: (name: string) => string) => {
    await call("set-rules", { ...study, name: field("name"), wearerFirst: Boolean(field("wearerFirst")) });
    await loadStudies();
    toast("Saved. Footage that is here already stays as hidden or as visible as it was.");
  };
  const erase = async (field: (name: string) => string) => {
    await call("delete-study", field("password"));
    location.replace(href({ in: 0 }));
  };
  return (
    <section class="card stack">
      <h2>The study</h2>
      <Form action="Save" kind="plain" keep onSubmit={save}>
        <Field label="Its name">
          <input name="name" defaultValue={study.name} autocomplete="off" required />
        </Field>
        <WearerFirstField checked={study.wearerFirst} />
      </Form>
      <hr />
      <div class="row">
        <Button kind="danger" icon={Trash2} onClick={() => (deleting.value = true)}>
          Delete the study
        </Button>
      </div>
      {deleting.value && (
        <Dialog title={`Delete ${study.name}?`} onClose={() => (deleting.value = false)}>
          <p>
            Every wearer's footage and labels are erased from this server's disk, with the code book, the models, the
            log and the receipts. This cannot be undone.
          </p>
          <Form action="Delete for good" kind="danger" onSubmit={erase}>
            <PresentPassword name="password" />
          </Form>
        </Dialog>
      )}
    </section>
  );
}
