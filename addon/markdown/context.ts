import type { Source } from "../../protocol/conversation";
import type { Host } from "../host";

/** Whatever besides the text decides how it is rendered. */
export interface RenderContext {
  host: Pick<Host, "forumUrl" | "translate" | "highlight">;
  sources: readonly Source[];
}
