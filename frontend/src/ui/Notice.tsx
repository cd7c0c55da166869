import { CircleAlert, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";

const icons = { info: Info, warning: TriangleAlert, error: CircleAlert };

/** A message that stays in the page for as long as it holds. */
export function Notice({ kind = "info", children }: { kind?: keyof typeof icons; children: ComponentChildren }) {
  const Icon = icons[kind];
  return (
    <div class="notice" data-kind={kind} role={kind === "error" ? "alert" : "status"}>
      <Icon aria-hidden />
      <div class="grow row spread">{children}</div>
    </div>
  );
}
