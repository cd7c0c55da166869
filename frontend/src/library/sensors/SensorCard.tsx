import { Activity, Trash2 } from "lucide-preact";
import { confirm, FileButton, IconButton, toast, toastError, useLoad } from "../../ui";
import { call, send } from "../api";
import { dateName, dateOf } from "../time";
import type { Sensor } from "../types";

/** Lists and adds sensors. `zone` gives that of times without an offset. */
export function SensorCard({ zone }: { zone: () => string }) {
  const sensors = useLoad(() => call("sensors"));
  const datesOf = ({ start, end }: Sensor) =>
    [...new Set([start, end - 1].map((time) => dateName(dateOf(time, zone()), "medium")))].join(" to ");
  const add = async (file: File) => {
    const added = await send("import-sensor", file, { zone: zone() });
    await sensors.reload();
    toast(`Added ${added.channels.join(", ")}, for ${datesOf(added)}.`);
  };
  const remove = async ({ id, name }: Sensor) => {
    const text = "Its readings are erased from the Library. Your file is not touched.";
    if (!(await confirm({ title: `Remove ${name}?`, text, action: "Remove", danger: true }))) return;
    await call("remove-sensor", id).finally(sensors.reload);
  };
  return (
    <section class="card stack">
      <h2>A sensor's readings</h2>
      <p class="small muted">
        A table of times and values, such as an accelerometer's. It shows under each day's timeline, and joins the
        export of epochs.
      </p>
      {Boolean(sensors.value?.length) && (
        <ul class="lines" aria-label="Sensors">
          {sensors.value?.map((sensor) => (
            <li key={sensor.id}>
              <span class="grow truncate" title={sensor.channels.join(", ")}>
                {sensor.name}
              </span>
              <IconButton
                icon={Trash2}
                size="small"
                label={`Remove ${sensor.name}`}
                onClick={() => remove(sensor).catch(toastError)}
              />
            </li>
          ))}
        </ul>
      )}
      <div class="row">
        <FileButton icon={Activity} onFiles={([file]) => file && add(file).catch(toastError)}>
          Choose a sensor's file
        </FileButton>
      </div>
    </section>
  );
}
