// What a page can do without until the panel or a live answer shows. In a theme this is a plain
// asset, so nothing here may import Ember.
export { editCategory } from "./admin/edit-category";
export { editTexts } from "./admin/edit-texts";
export { addPictures } from "./behaviours/add-pictures";
export { cloakWhenFar } from "./behaviours/cloak";
export { fillScreen } from "./behaviours/fill-screen";
export { followEnd } from "./behaviours/follow-end";
export { receiveFiles } from "./behaviours/receive-files";
export { previewSources } from "./behaviours/source-preview";
export { watchTopic } from "./behaviours/watch-topic";
export { copyAnswer } from "./clipboard";
export { plainText } from "./markdown/plain-text";
export { type MarkdownState, MarkdownView } from "./markdown/view";
