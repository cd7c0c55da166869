import "./keep.css";
import { AppWindow, CloudOff, Server } from "lucide-preact";
import { Button, confirm, Dialog, Notice } from "../../ui";
import { useSession } from "../context";

const places = [
  {
    icon: AppWindow,
    title: "This browser",
    text: "Keeps your takes, their small pictures, the names you type and your models. Clearing this site’s data erases them, so export what matters.",
  },
  {
    icon: Server,
    title: "Your egolens server",
    text: `At ${location.host}, it turns each frame, and the words that you have it recognise, into a list of numbers, and converts files that this browser cannot read. It keeps none of them.`,
  },
  {
    icon: CloudOff,
    title: "Nowhere else",
    text: "No cloud and no tracking. An exported model holds no pictures and no one’s name; an exported project holds both.",
  },
];

const erasures = [
  {
    command: "erasePictures",
    action: "Erase pictures",
    text: "Erases this project’s pictures. The model stays and can still learn, from numbers that could be turned back into rough pictures.",
  },
  {
    command: "eraseTakes",
    action: "Erase takes",
    text: "Erases this project’s pictures and the numbers made from them. Only the model stays.",
  },
  {
    command: "eraseEverything",
    action: "Erase everything",
    text: "Erases every project and model in this browser.",
  },
] as const;

/** Says what goes where, and erases it. */
export function DataDialog({ onClose }: { onClose: () => void }) {
  const { state, run } = useSession();
  const erase = async ({ command, action, text }: (typeof erasures)[number]) => {
    if (!(await confirm({ title: `${action}?`, text: `${text} This cannot be undone.`, action, danger: true }))) return;
    onClose();
    await run(command);
  };
  return (
    <Dialog title="What goes where" wide onClose={onClose}>
      <ul class="places">
        {places.map(({ icon: Icon, title, text }) => (
          <li key={title} class="stack tight">
            <Icon aria-hidden />
            <h3>{title}</h3>
            <p class="small muted">{text}</p>
          </li>
        ))}
      </ul>
      {state.room && (
        <Notice>
          While the room is open, the server passes pupils’ takes, without pictures, to this browser, and your model
          back to them. Closing the room erases those takes.
        </Notice>
      )}
      <ul class="erasures">
        {erasures.map((erasure) => (
          <li key={erasure.command} class="row">
            <p class="small">{erasure.text}</p>
            <Button size="small" onClick={() => erase(erasure)}>
              {erasure.action}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
