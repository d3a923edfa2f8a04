// What a page can do without until the panel or a live answer shows. In a theme this is a plain
// asset, so nothing here may import Ember.
export { editCategory } from "./admin/edit-category";
export { followEnd } from "./behaviours/follow-end";
export { shrinkPicture } from "./behaviours/shrink-picture";
export { floatBeside, watchCitations } from "./behaviours/source-preview";
export { plainText } from "./markdown/plain-text";
export { type MarkdownState, MarkdownView } from "./markdown/view";
