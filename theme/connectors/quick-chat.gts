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

/** Chat's drawer shares the corner. Members resize it, and the composer pushes it aside. */
const makeRoomForDrawer = modifier((corner: HTMLElement, [isActive]: [boolean | undefined]) => {
  const drawer = isActive && document.querySelector(".chat-drawer");
  if (!drawer) return undefined;
  const observer = new ResizeObserver(() => {
    const { left, right } = drawer.getBoundingClientRect();
    const isRightToLeft = getComputedStyle(corner).direction === "rtl";
    const reach = isRightToLeft ? right : document.documentElement.clientWidth - left;
    corner.style.setProperty("--_docent-drawer-reach", `${reach}px`);
  });
  observer.observe(drawer);
  observer.observe(drawer.parentElement ?? drawer);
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
