// Loaded on first use. In a theme this is a plain asset, so nothing here may import Ember.
export { plainText } from "./plain-text";
export { type MarkdownState, MarkdownView } from "./view";
