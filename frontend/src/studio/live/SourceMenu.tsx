import { Camera, CameraOff, Check, ChevronDown, PersonStanding, Smartphone, SwitchCamera } from "lucide-preact";
import { pairPhone } from "../../classroom/teacher/PhoneDialog";
import { Menu, MenuItem } from "../../ui";
import { attempt, useSession } from "../context";

const kinds = {
  camera: { title: "Camera", icon: Camera },
  practice: { title: "Drawn figures", icon: PersonStanding },
  phone: { title: "Phone", icon: Smartphone },
};

/** Changes the source, or turns it off. */
export function SourceMenu() {
  const session = useSession();
  const { engine, state } = session;
  const { devices, current } = engine.camera;
  const { title, icon: Icon } = kinds[state.source?.kind ?? "camera"];
  const facing = current.value?.mirrored ? "environment" : "user";
  return (
    <Menu
      label="Choose the source"
      size="small"
      button={
        <>
          <Icon aria-hidden />
          {title}
          <ChevronDown aria-hidden />
        </>
      }
    >
      {devices.value.length === 0 && (
        <MenuItem icon={Camera} onClick={() => attempt(engine.useCamera())}>
          My camera
        </MenuItem>
      )}
      {devices.value.map(({ id, name }) => (
        <MenuItem
          key={id}
          icon={id === current.value?.id ? Check : Camera}
          onClick={() => attempt(engine.useCamera({ id }))}
        >
          {name}
        </MenuItem>
      ))}
      {devices.value.length > 1 && (
        <MenuItem icon={SwitchCamera} onClick={() => attempt(engine.useCamera({ facing }))}>
          {facing === "user" ? "Front camera" : "Rear camera"}
        </MenuItem>
      )}
      <MenuItem icon={state.source?.practice ? Check : PersonStanding} onClick={() => attempt(engine.usePractice())}>
        Drawn figures
      </MenuItem>
      {!state.member && (
        <MenuItem icon={state.phone ? Check : Smartphone} onClick={() => pairPhone(session)}>
          A phone
        </MenuItem>
      )}
      <hr />
      <MenuItem icon={CameraOff} onClick={() => attempt(engine.stopSource())}>
        Turn off
      </MenuItem>
    </Menu>
  );
}

/** Tells the drawn figure what to do. */
export function PracticeChoice() {
  const { state, run } = useSession();
  const practice = state.source?.practice;
  if (!practice) return null;
  return (
    <select
      class="compact"
      aria-label="What the figure does"
      value={practice.chosen}
      onChange={({ currentTarget: { value } }) => run("setPractice", { activity: value })}
    >
      <option value="">Each in turn</option>
      {practice.activities.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
