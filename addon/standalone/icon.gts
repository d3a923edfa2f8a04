import type { TOC } from "@ember/component/template-only";
import type { IconSignature } from "../host";

const ROBOT =
  "M6 8h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2zM12 8V4M9 13v2M15 13v2M1.5 13v2M22.5 13v2";

const PATHS: Record<string, string> = {
  "arrow-down": "M12 5v14M6 13l6 6 6-6",
  "arrow-up": "M12 19V5M6 11l6-6 6 6",
  check: "M5 13l5 5L20 7",
  "chevron-down": "M5 9l7 7 7-7",
  "circle-exclamation": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 8v5M12 16.5v.01",
  "clock-rotate-left": "M4 13a8 8 0 1 0 2-6.3L4 9M4 4v5h5M12 8v4.5l3 2",
  "far-copy": "M9 9h11v11H9zM5 15H4V4h11v1",
  "far-image": "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9v.01",
  "far-thumbs-down": "M8 13V4H4v9zM8 13l4 7c2 0 2-3 1-6h7L18 4H8",
  "far-thumbs-up": "M8 11v9H4v-9zM8 11l4-7c2 0 2 3 1 6h7l-2 10H8",
  "far-trash-can": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  plus: "M12 5v14M5 12h14",
  "rotate-right": "M20 13a8 8 0 1 1-2-6.3L20 9M20 4v5h-5",
  stop: "M7 7h10v10H7zM9 9h6v6H9zM11 11h2v2h-2z",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 21a7.5 6 0 0 1 15 0",
  xmark: "M6 6l12 12M18 6L6 18",
};

const pathOf = (name: string): string => PATHS[name] ?? ROBOT;

/** Line icons for apps that have no icon set. An unknown name gets the robot. */
const Icon: TOC<IconSignature> = <template>
  <svg class="docent-icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={{pathOf @name}} />
  </svg>
</template>;

export default Icon;
