export type { Failure } from "./client/failure";
export { Docent, type OpenOptions } from "./docent";
export type { Host, Translate } from "./host";
export { createHost } from "./standalone/create-host";
export { type Texts, translator } from "./standalone/translator";
