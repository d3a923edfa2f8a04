export type { FakeAnswer } from "./fake-answer";
export { fakeDocent, memoryStorage } from "./fake-docent";
export { FakeServer } from "./fake-server";
export { answers, ask, delivered, openPanel } from "./page";
