import type { ComponentChildren } from "preact";
import logo from "./logo.svg";

const pages = [
  { page: "studio", title: "Studio", href: "./" },
  { page: "library", title: "Library", href: "library.html" },
] as const;

/** The bar atop every page. Without a page it has no links, for visitors who have only that page. */
export function Header({ page, children }: { page?: "studio" | "library"; children?: ComponentChildren }) {
  return (
    <header class="header">
      <span class="brand">
        <img src={logo} alt="" width={30} height={30} />
        <span>egolens</span>
      </span>
      {page && (
        <nav aria-label="egolens">
          {pages.map((link) => (
            <a key={link.page} href={link.href} aria-current={link.page === page ? "page" : undefined}>
              {link.title}
            </a>
          ))}
        </nav>
      )}
      <div class="header-tools">{children}</div>
    </header>
  );
}
