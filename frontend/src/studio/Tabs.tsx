import type { LucideIcon } from "lucide-preact";
import { show } from "./view";

export interface Tab {
  /** The name of its view. */
  name: string;
  title: string;
  icon: LucideIcon;
}

/** The bar that leads from one view to another. */
export function Tabs({ tabs, open }: { tabs: readonly Tab[]; open: Tab }) {
  return (
    <nav class="tabs" aria-label="Views">
      {tabs.map((tab) => (
        <button key={tab.name} type="button" aria-current={tab === open} onClick={() => show(tab.name)}>
          <tab.icon aria-hidden />
          {tab.title}
        </button>
      ))}
    </nav>
  );
}
