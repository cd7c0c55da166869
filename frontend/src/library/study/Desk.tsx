import { ShieldCheck } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button, confirm, count, Notice, toast, toastError } from "../../ui";
import { call, visitor } from "../api";
import { changes } from "../edits";
import { href, textIn } from "../route";
import type { Study, StudyWearer } from "../types";
import { loadStudies } from "./place";

/** Signs the lead out, and shows the wearer their own footage in this browser. */
export async function handOver({ id, code }: StudyWearer): Promise<void> {
  const text = `You are signed out, and ${code} sees only their own footage here. They can delete any of it, and release the rest. The log notes this.`;
  if (!(await confirm({ title: `Hand this screen to ${code}?`, text, action: "Hand over" }))) return;
  await call("hand-over", null, id);
  // A new page holds nothing that the lead has seen.
  location.replace(href({ in: id }));
  location.reload();
}

/** Tells a wearer whether the team sees their footage, and lets them release it. */
export function Release({ study, wearer }: { study: Study; wearer: StudyWearer }) {
  const files = count(wearer.held, "photo or video", "photos and videos");
  useEffect(() => void loadStudies().catch(() => {}), [changes.value]);
  const release = async () => {
    const text = `The team of ${study.name} will see ${files}: all that you have not deleted, also from days that you have not opened. You can still delete afterwards, but they may have seen it by then.`;
    if (!(await confirm({ title: "Release your footage?", text, action: "Release it" }))) return;
    await call("release", wearer.held).finally(loadStudies);
    changes.value++;
    toast(`Released ${files} to the team.`);
  };
  if (wearer.held === 0) {
    const leave = visitor.value?.desk ? " When you have finished, choose Leave." : "";
    return <Notice>The study's team can see all of this footage. You can still delete any of it.{leave}</Notice>;
  }
  return (
    <Notice kind="warning">
      <span>
        <strong>Only you can see {files} so far.</strong>{" "}
        {textIn("view") === "day" ? "Delete" : "Open each day, and delete"} whatever you want to keep private.
      </span>
      <Button size="small" icon={ShieldCheck} onClick={() => release().catch(toastError)}>
        Release the rest
      </Button>
    </Notice>
  );
}
