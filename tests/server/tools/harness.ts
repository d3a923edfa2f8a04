import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { ForumMap } from "../../../server/access/forum-map";
import { Quotas } from "../../../server/access/quotas";
import { type Citable, Evidence } from "../../../server/agent/evidence";
import { renderSources } from "../../../server/agent/messages";
import { Allowance } from "../../../server/discourse/allowance";
import { ForumClient } from "../../../server/discourse/forum-client";
import { openTools, type ToolOptions } from "../../../server/tools/registry";
import type { ToolContext } from "../../../server/tools/tool";
import { isPublicAddress, type Network } from "../../../server/tools/web/address-guard";
import { openModels } from "../models/harness";

export const ALICE = { id: 7, username: "alice", groups: [] };

export const STAFF_SOURCE: Citable = {
  title: "Plans",
  url: "",
  text: "The code name is CANARY-7.",
  origin: { kind: "topic", topicId: 9, isPublic: false },
};

/** Every name leads to loopback, and `public.test` alone counts as the internet. */
export const network: Network = {
  lookup: async () => [{ address: "127.0.0.1", family: 4 }],
  isPublic: (address, host) => host === "public.test" || isPublicAddress(address),
};

export async function startSite(listener: RequestListener) {
  const requests: { url?: string; key: unknown }[] = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, key: request.headers["api-key"] });
    listener(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return {
    port,
    requests,
    url: `http://public.test:${port}`,
    loopback: `http://127.0.0.1:${port}`,
  };
}

interface Options extends Pick<Partial<ToolOptions>, "tools" | "now"> {
  variables?: Record<string, string>;
  settings?: Record<string, unknown>;
  /** Answers in place of every outside service. */
  service?: (request: Request) => unknown;
}

/** The tools without the agent. The forum is only there if `DISCOURSE_URL` names a mock. */
export async function openToolbox({ variables = {}, settings, service, ...more }: Options = {}) {
  const base = await openModels(variables, { settings });
  const forumUrl = base.environment.DISCOURSE_URL ?? "https://forum.example";
  const forum = new ForumClient(forumUrl, base.environment, (url, init) =>
    variables.DISCOURSE_URL ? fetch(url, init) : Promise.reject(new Error("There is no forum")),
  );
  const map = Object.assign(new ForumMap(forum), { loginRequired: false });
  const sent: Request[] = [];
  const answer: typeof fetch = async (url, init) => {
    // The openai package tries out form data on a data: address.
    if (String(url).startsWith("data:")) return new Response("");
    const request = new Request(url, init);
    sent.push(request);
    const reply = await service?.(request.clone());
    return reply instanceof Response ? reply : Response.json(reply ?? {});
  };
  const quotas = new Quotas(base.store, base.settings);
  const tools = await openTools({
    ...base,
    ...more,
    forum,
    map,
    quotas,
    network,
    fetch: answer,
    onAlert: (...alert) => void base.alerts.push(alert),
  });
  onTestFinished(() => tools.close());

  /** One answer in a private conversation. */
  function conversation(question = "Hello", fields: Partial<ToolContext> = {}) {
    const evidence = new Evidence();
    evidence.allowAddressesIn(question);
    const shown: string[] = [];
    const context: ToolContext = {
      answerId: "answer",
      asker: ALICE,
      tier: "low",
      audience: [{ kind: "member", member: ALICE }],
      isPrivate: true,
      isPosted: false,
      locale: "en",
      ownWords: [question],
      hasHistory: false,
      attachments: [],
      evidence,
      allowance: new Allowance(5),
      signal: new AbortController().signal,
      sourceTokens: 1000,
      search: async () => [],
      mayRead: async () => false,
      cite: (items) => renderSources(evidence.add(items)),
      show: (markdown) => void shown.push(markdown),
      ...fields,
    };
    const offered = () => tools.offeredTo(context);
    async function call(name: string, input: object = {}): Promise<string> {
      const tool = offered().find((it) => it.name === name);
      if (!tool) throw new Error(`${name} is not offered`);
      return tool.handler(tool.schema.parse(input), context);
    }
    return { evidence, shown, offered, call, names: () => offered().map(({ name }) => name) };
  }

  return { ...base, quotas, sent, conversation };
}
