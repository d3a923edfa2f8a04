import { render } from "@ember/test-helpers";
import QuickChat from "../../addon/components/quick-chat.gts";
import { fakeDocent, FakeServer, openPanel } from "../../addon/test-support/index";

export function source(number, parts = {}) {
  const url = `${location.origin}/t/topic/${number}`;
  return {
    number,
    title: `Title ${number}`,
    url,
    excerpt: `Excerpt ${number}`,
    cited: true,
    ...parts,
  };
}

export async function renderChat({ session, host, server = new FakeServer(session) } = {}) {
  const visited = [];
  const docent = fakeDocent(server, { navigate: (path) => visited.push(path), ...host });
  await render(<template><QuickChat @docent={{docent}} /></template>);
  return { docent, server, visited };
}

export async function renderOpenChat(options) {
  const chat = await renderChat(options);
  await openPanel();
  return chat;
}

export const routes = (server) =>
  server.requests.map(({ route }) => route.replace(/[\da-f-]{36}/, ":id"));

export const questions = (server) =>
  server.requests.filter(({ route }) => route === "POST exchanges").map(({ body }) => body);

export const frames = () =>
  new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

/** Records what is copied, until the test ends. */
export function fakeClipboard(hooks) {
  const copied = [];
  hooks.beforeEach(() => {
    copied.length = 0;
    navigator.clipboard.writeText = async (text) => void copied.push(text);
  });
  hooks.afterEach(() => delete navigator.clipboard.writeText);
  return copied;
}
