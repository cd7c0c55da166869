import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Button";
import { Toasts } from "./toast";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** The buttons at the foot. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, actions, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} class="dialog" data-wide={wide || undefined} aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      <div class="stack">{children}</div>
      {actions && <div class="row dialog-actions">{actions}</div>}
      <IconButton class="dialog-close" icon={X} label="Close" onClick={onClose} />
      <Toasts />
    </dialog>
  );
}
