import { Check, Eraser, Images, Merge, Scissors, SkipForward, Tag, Trash2 } from "lucide-preact";
import { Button, Menu, MenuItem } from "../../ui";
import type { Desk } from "./desk";

/** The buttons for what the keys do. */
export function Actions({ desk }: { desk: Desk }) {
  const canAccept = desk.proposalsIn().length > 0;
  const actions = [
    { name: "Split", icon: Scissors, title: "Split at this picture (S)", onClick: desk.split },
    { name: "Merge", icon: Merge, title: "Merge with the next event (M)", onClick: desk.merge },
    { name: "Clear", icon: Eraser, title: "Clear the label (0)", onClick: () => desk.label("") },
    {
      name: "To check",
      icon: SkipForward,
      title: "Go to what has no proposal, then to the least certain (N)",
      onClick: desk.nextDoubt,
    },
  ];
  return (
    <div class="actions">
      <Button
        kind={canAccept ? "primary" : "quiet"}
        icon={Check}
        title="Accept the proposal (A)"
        disabled={!canAccept}
        onClick={() => desk.accept()}
      >
        Accept
      </Button>
      {actions.map(({ name, ...button }) => (
        <Button key={name} kind="quiet" {...button}>
          {name}
        </Button>
      ))}
      {desk.isOwn && (
        <Menu label="More for this moment">
          <MenuItem icon={Images} onClick={desk.findSimilar}>
            Find moments like this
          </MenuItem>
          <MenuItem icon={Tag} onClick={() => (desk.panel.value = "tags")}>
            Tag this picture
          </MenuItem>
          <hr />
          <MenuItem icon={Trash2} danger onClick={desk.deleteMoment}>
            Delete this picture
          </MenuItem>
          <MenuItem icon={Trash2} danger onClick={desk.deleteTarget}>
            Delete this {desk.cursor.range.value ? "selection" : "event"}
          </MenuItem>
        </Menu>
      )}
    </div>
  );
}
