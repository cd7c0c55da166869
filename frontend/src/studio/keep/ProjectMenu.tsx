import { Check, ChevronDown, Download, FolderOpen, Package, Pencil, Plus, Trash2, Upload } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { confirm, count, Menu, MenuItem } from "../../ui";
import { useSession } from "../context";
import { NameDialog } from "../NameDialog";
import { exportFile, importFile } from "./actions";

/** Opens, makes, renames, imports, exports and deletes projects. */
export function ProjectMenu() {
  const session = useSession();
  const { engine, state, run } = session;
  const { project, projects, model } = state;
  const [naming, setNaming] = useState<"new" | "open">();
  const chooser = useRef<HTMLInputElement>(null);
  const close = () => setNaming(undefined);

  const remove = async () => {
    const agreed = await confirm({
      title: `Delete “${project.name}”?`,
      text: `Its model and ${count(project.takes.length, "take")} will be erased from this browser${state.room ? ", and its room will close" : ""}. This cannot be undone.`,
      action: "Delete project",
      danger: true,
    });
    if (agreed) await run("deleteProject", { id: project.id });
  };
  const importChosen = (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) void importFile(session, file);
  };

  return (
    <>
      <Menu
        label="Projects"
        button={
          <>
            <FolderOpen aria-hidden />
            <span class="truncate project-name">{project.name}</span>
            <ChevronDown aria-hidden />
          </>
        }
      >
        {projects.map(({ id, name }) => (
          <MenuItem key={id} icon={id === project.id ? Check : undefined} onClick={() => run("openProject", { id })}>
            {name}
          </MenuItem>
        ))}
        <MenuItem icon={Plus} onClick={() => setNaming("new")}>
          New project
        </MenuItem>
        <hr />
        <MenuItem icon={Upload} onClick={() => chooser.current?.click()}>
          Import a project or model
        </MenuItem>
        <MenuItem icon={Download} onClick={() => exportFile(session, "exportProject")}>
          Export project, with pictures
        </MenuItem>
        <MenuItem icon={Package} disabled={!model} onClick={() => exportFile(session, "exportModel")}>
          Export model only
        </MenuItem>
        <hr />
        <MenuItem icon={Pencil} onClick={() => setNaming("open")}>
          Rename project
        </MenuItem>
        <MenuItem icon={Trash2} danger onClick={remove}>
          Delete project
        </MenuItem>
      </Menu>
      <input ref={chooser} type="file" hidden onChange={({ currentTarget }) => importChosen(currentTarget)} />
      {naming === "new" && (
        <NameDialog
          title="New project"
          action="Create"
          onName={(name) => engine.send("createProject", { name })}
          onClose={close}
        />
      )}
      {naming === "open" && (
        <NameDialog
          title="Rename project"
          action="Rename"
          initial={project.name}
          onName={(name) => engine.send("renameProject", { name })}
          onClose={close}
        />
      )}
    </>
  );
}
