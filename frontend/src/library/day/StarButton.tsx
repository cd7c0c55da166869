import { Star } from "lucide-preact";
import { IconButton } from "../../ui";
import { isFavourite } from "../favourites/favourite";
import type { DayEditor } from "./editor";

/** Shows and changes whether the moment at the cursor is a favourite. */
export function StarButton({ editor }: { editor: DayEditor }) {
  const on = isFavourite(editor.cursor.moment.value);
  return (
    <IconButton
      class="star"
      icon={Star}
      size="small"
      label="Favourite (V)"
      aria-pressed={on}
      data-on={on || undefined}
      onClick={editor.toggleFavourite}
    />
  );
}
