import { Docent } from "../docent";
import type { Host } from "../host";
import { createHost } from "../standalone/create-host";
import type { FakeServer } from "./fake-server";

/** Storage that lasts as long as the value. Share one between two Docents to act out a reload. */
export function memoryStorage(): Host["storage"] {
  const items = new Map<string, string>();
  return (scope) => ({
    getItem: (key) => items.get(scope + key) ?? null,
    setItem: (key, value) => void items.set(scope + key, value),
    removeItem: (key) => void items.delete(scope + key),
  });
}

/** A Docent that talks to the fake server as its member, and leaves the page where it is. */
export function fakeDocent(server: FakeServer, host: Partial<Host> = {}): Docent {
  return new Docent(
    createHost({
      memberId: server.session.member.id,
      fetch: server.fetch,
      signIn: (request) => Promise.resolve(request),
      navigate: () => undefined,
      storage: memoryStorage(),
      ...host,
    }),
  );
}
