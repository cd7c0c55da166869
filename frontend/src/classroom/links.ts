/** What a device opens the join page for, with a room's code or a check's ID. */
interface Purpose {
  kind: "room" | "camera" | "check";
  code: string;
}

/** Returns the link for a QR code. The code is in the hash, which no request carries. */
export function linkTo(root: string, { kind, code }: Purpose): string {
  return `${root}join#${kind === "room" ? "" : `${kind}=`}${code}`;
}

/** Reads this page's link. */
export function purpose(): Purpose {
  const [, kind = "room", code = ""] = /^#(?:(camera|check)=?)?([\w-]*)/.exec(location.hash) ?? [];
  return { kind: kind as Purpose["kind"], code };
}

/** Where a device stands in the check before a lesson: at the step that it cannot pass, or ready. */
export const steps = ["certificate", "socket", "camera", "ready"] as const;
export type Step = (typeof steps)[number];

/** Tells the teacher's screen, if this page is a check's. The check is of use without that, too. */
export function report(step: Step): void {
  const { kind, code } = purpose();
  if (kind === "check" && code) fetch(`api/checks/${code}/${step}`, { method: "POST" }).catch(() => {});
}
