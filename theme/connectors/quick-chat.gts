import type { TOC } from "@ember/component/template-only";
import { modifier } from "ember-modifier";
import QuickChat from "../../addon/components/quick-chat.gts";
import type { Docent } from "../../addon/docent";
import type { PluginApi } from "../forum";

function isButtonHiddenOn(url: string | null): boolean {
  const path = `${url?.split(/[?#]/)[0]}/`;
  const paths = settings.button_hidden_on.split("|").filter(Boolean);
  return paths.some((hidden) => path.startsWith(`${hidden.trim().replace(/\/$/, "")}/`));
}

/** Chat's drawer shares the corner, and members resize it. */
const makeRoomForDrawer = modifier((corner: HTMLElement, [isActive]: [boolean | undefined]) => {
  const observer = new ResizeObserver(([entry]) =>
    corner.style.setProperty("--_docent-drawer-width", `${entry?.contentRect.width}px`),
  );
  const drawer = isActive && document.querySelector(".chat-drawer");
  if (drawer) observer.observe(drawer);
  return () => observer.disconnect();
});

export function quickChatConnector(api: PluginApi, docent: Docent): TOC<object> {
  const router = api.container.lookup("service:router");
  const chat = api.container.lookup("service:chat-state-manager");
  const { button_icon: icon, button_label: label, button_corner: corner } = settings;

  return <template>
    <QuickChat
      @docent={{docent}}
      @icon={{icon}}
      @label={{label}}
      @corner={{corner}}
      @hidesButton={{isButtonHiddenOn router.currentURL}}
      {{makeRoomForDrawer chat.isDrawerActive}}
    />
  </template>;
}
