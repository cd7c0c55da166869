import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes } from "preact";
import { useRef } from "preact/hooks";

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class"> {
  /** A view has at most one primary button. */
  kind?: "primary" | "plain" | "soft" | "quiet" | "danger";
  size?: "small" | "medium" | "large";
  icon?: LucideIcon;
  class?: string;
}

export function Button({ kind = "plain", size = "medium", icon: Icon, class: extra = "", children, ...rest }: Props) {
  return (
    <button type="button" class={`button ${extra}`} data-kind={kind} data-size={size} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

/** A button that shows only an icon. Its label is its tooltip and its name for screen readers. */
export function IconButton({ label, ...rest }: Props & { icon: LucideIcon; label: string }) {
  return <Button kind="quiet" data-square aria-label={label} title={label} {...rest} />;
}

interface FileProps extends Props {
  onFiles: (files: File[]) => void;
  accept?: string;
  multiple?: boolean;
  /** Chooses a folder, and gives every file under it. */
  folder?: boolean;
}

/** A button that opens the file chooser. */
export function FileButton({ onFiles, accept, multiple, folder, ...rest }: FileProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Without this, choosing the same file again would not count as a change.
          currentTarget.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
