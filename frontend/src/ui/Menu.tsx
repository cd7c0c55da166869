import { Ellipsis, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { Button, IconButton } from "./Button";

interface Props {
  label: string;
  /** What the button shows; without it, three dots. */
  button?: ComponentChildren;
  size?: "small" | "medium";
  children: ComponentChildren;
}

const margin = 8;

/** A button that opens a list of MenuItems. */
export function Menu({ label, button, size, children }: Props) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);

  const open = (event: MouseEvent) => {
    const menu = list.current;
    if (!menu || menu.matches(":popover-open")) return;
    // Opening it here, not by the button's default action, lets it be measured before it is first drawn.
    event.preventDefault();
    menu.showPopover();
    const anchor = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const left = anchor.left + menu.offsetWidth < innerWidth - margin ? anchor.left : anchor.right - menu.offsetWidth;
    const top = Math.min(anchor.bottom + margin / 2, innerHeight - menu.offsetHeight - margin);
    menu.style.left = `${Math.max(margin, left)}px`;
    menu.style.top = `${Math.max(margin, top)}px`;
  };

  return (
    <>
      {button ? (
        <Button class="menu-button" size={size} title={label} popovertarget={id} onClick={open}>
          {button}
        </Button>
      ) : (
        <IconButton icon={Ellipsis} label={label} size="small" popovertarget={id} onClick={open} />
      )}
      <div ref={list} id={id} class="menu" popover="auto">
        {children}
      </div>
    </>
  );
}

interface ItemProps {
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

export function MenuItem({ icon: Icon, danger, disabled, onClick, children }: ItemProps) {
  return (
    <button
      type="button"
      class="menu-item"
      data-danger={danger || undefined}
      disabled={disabled}
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onClick();
      }}
    >
      {Icon ? <Icon aria-hidden /> : <span class="lucide" />}
      <span class="truncate">{children}</span>
    </button>
  );
}
