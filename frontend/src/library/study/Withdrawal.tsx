import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import { Button, count, Dialog, download, Loaded, useLoad } from "../../ui";
import { PresentPassword } from "../account/People";
import { call } from "../api";
import { Form } from "../Form";
import type { Receipt, StudyWearer } from "../types";
import { loadStudies, place } from "./place";

const footageOf = ({ photos, videos }: Receipt) => `${count(photos, "photo")} and ${count(videos, "video")}`;

export function Withdrawal({ wearer, onClose }: { wearer: StudyWearer; onClose: () => void }) {
  const preview = useLoad(() => call("preview-withdrawal", null, wearer.id));
  const receipt = useSignal<Receipt>();
  const withdraw = async (field: (name: string) => string) => {
    receipt.value = await call("withdraw", field("password"), wearer.id);
  };
  const close = () => {
    onClose();
    loadStudies().catch(() => {}); // the next poll tries again
  };
  if (receipt.value) {
    return (
      <Dialog title={`${wearer.code} has withdrawn`} onClose={close} actions={<SaveReceipt receipt={receipt.value} />}>
        {linesOf(receipt.value).map((line) => (
          <p key={line}>{line}</p>
        ))}
      </Dialog>
    );
  }
  return (
    <Dialog title={`Withdraw ${wearer.code} from the study?`} onClose={close}>
      <Loaded load={preview}>
        {(preview) => (
          <>
            <p>
              This erases {footageOf(preview)}, with their vectors, labels and sensors. It also erases the study's
              models, loaded ones too; new ones are learnt from the other wearers. It cannot be undone, and the code{" "}
              {wearer.code} cannot be used again.
            </p>
            <Form action="Erase for good" kind="danger" onSubmit={withdraw}>
              <PresentPassword name="password" />
            </Form>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

export const stampOf = (time: number, zone?: "short"): string =>
  new Date(time).toLocaleString("en-GB", {
    ...{ day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" },
    timeZoneName: zone,
  });

function linesOf(receipt: Receipt): string[] {
  const { wearer, time, who, models, downloaded, inPlace } = receipt;
  const elsewhere = [
    "backups and exports made before then",
    "the original files",
    inPlace > 0 && `${count(inPlace, "file")} imported in place`,
    downloaded > 0 && `the files of ${count(downloaded, "model")} that learnt from this wearer and were downloaded`,
  ].filter((part) => part !== false);
  return [
    `On ${stampOf(time, "short")}, ${who} withdrew ${wearer} from the study “${place.value.study?.name}”.`,
    `egolens erased ${footageOf(receipt)} of ${count(receipt.days, "day")}, with all their vectors, index, labels and sensor readings, and ${count(models, "model")}.`,
    `It could not reach ${new Intl.ListFormat("en-GB").format(elsewhere)}. Those must be destroyed separately.`,
  ];
}

export function SaveReceipt({ receipt }: { receipt: Receipt }) {
  const text = `${["Receipt of withdrawal", ...linesOf(receipt)].join("\n\n")}\n`;
  const save = () => download(new File([text], `withdrawal-${receipt.wearer}.txt`, { type: "text/plain" }));
  return (
    <Button size="small" icon={Download} onClick={save}>
      Receipt for {receipt.wearer}
    </Button>
  );
}
