import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface Props {
  icon: LucideIcon;
  title: string;
  /** A sentence on what to do next. */
  text: string;
  /** The buttons that do it. */
  children?: ComponentChildren;
}

/** What a view shows while it has nothing in it. */
export function Empty({ icon: Icon, title, text, children }: Props) {
  return (
    <div class="empty">
      <span class="empty-icon">
        <Icon aria-hidden />
      </span>
      <h2>{title}</h2>
      <p class="muted">{text}</p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}
