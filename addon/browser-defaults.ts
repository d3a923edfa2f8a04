import type { Host } from "./host";

/** The parts of a host that only tests replace. */
export const browserDefaults: Pick<Host, "fetch" | "storage"> = {
  fetch: (address, options) => fetch(address, options),
  storage: (scope) => (scope === "tab" ? sessionStorage : localStorage),
};
