import "./studio.css";
import { Header } from "../ui";
import { useSession } from "./context";
import { ProjectMenu } from "./keep/ProjectMenu";
import { Status } from "./keep/Status";
import { Present } from "./live/Present";
import { view } from "./view";
import { Workspace } from "./Workspace";

/** The whole page. */
export function Studio() {
  const { state } = useSession();
  if (view.value === "present" && state.source) return <Present />;
  return (
    <>
      <Header page="studio">
        <Status />
        <ProjectMenu />
      </Header>
      <Workspace key={state.project.id} />
    </>
  );
}
