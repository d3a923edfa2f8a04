// What a page can do without until the panel or a live answer shows. In a theme this is a plain
// asset, so nothing here may import Ember.
export { followEnd } from "./behaviours/follow-end";
export { receiveFiles } from "./behaviours/receive-files";
export { shrinkPicture } from "./behaviours/shrink-picture";
export { floatBeside, watchCitations } from "./behaviours/source-preview";
export { plainText } from "./markdown/plain-text";
export { type MarkdownState, MarkdownView } from "./markdown/view";
