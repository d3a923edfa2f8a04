import { randomUUID } from "node:crypto";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { type Docent, openDocent } from "../../server/docent";
import { listen } from "../../server/http/listen";
import { parseEnvironment } from "../../server/settings/environment";
import type { SettingChanges } from "../../server/settings/schema";
import { READER_SCOPES } from "../../server/setup/rights";
import type { Tool } from "../../server/tools/tool";
import { newStorage } from "./database";
import {
  allowSignOn,
  type CookieSession,
  createKey,
  createWebhook,
  type Json,
  readReply,
  type TestForum,
} from "./forum";

export const CONNECT_SECRET = "a secret for signing in";
export const WEBHOOK_SECRET = "a secret for webhooks";

export interface DocentOptions {
  /** A scripted model, from `startModel`. Without one, answers are passages. */
  model?: { url: string };
  /** Over the test default, in which everyone has access. */
  settings?: SettingChanges;
  environment?: Record<string, string>;
  /** Gives it a key for this account, so that it replies on the forum. */
  bot?: string;
  webhooks?: boolean;
  tools?: Tool[];
  /** Whether to start the background work. Without it, nothing is indexed unless the test asks. */
  start?: boolean;
}

export type TestDocent = Awaited<ReturnType<typeof startDocent>>;

/** A real server on a loopback port, connected to the forum until the forum is closed. */
export async function startDocent(forum: TestForum, options: DocentOptions = {}) {
  const { model, bot, webhooks = true, start = true } = options;
  const storage = await newStorage();
  let docent: Docent | undefined;
  const controls = { dropWebhooks: false };
  const server = await listen(
    (request) => {
      const isDropped = controls.dropWebhooks && request.url.endsWith("/webhook");
      return (
        (isDropped ? undefined : docent?.fetch(request)) ?? new Response(null, { status: 503 })
      );
    },
    "127.0.0.1",
    0,
  );
  const url = `http://127.0.0.1:${server.port}`;
  await allowSignOn(forum, CONNECT_SECRET);
  const variables = {
    DISCOURSE_URL: forum.url,
    DOCENT_URL: url,
    ...storage.variables,
    DOCENT_LOG_LEVEL: process.env.DOCENT_LOG_LEVEL ?? "silent",
    DOCENT_READER_KEY: await createKey(forum, { scopes: READER_SCOPES }),
    DOCENT_BOT_USERNAME: bot,
    DOCENT_BOT_KEY: bot && (await createKey(forum, { username: bot })),
    DOCENT_CONNECT_SECRET: CONNECT_SECRET,
    DOCENT_WEBHOOK_SECRET: WEBHOOK_SECRET,
    ...(!forum.live && {
      DOCENT_KEYED_CALLS_PER_MINUTE: "100000",
      DOCENT_PUBLIC_CALLS_PER_MINUTE: "100000",
    }),
    ...(model && { OPENAI_BASE_URL: model.url, DOCENT_MODEL: "scripted" }),
    ...options.environment,
  };

  async function open() {
    docent = await openDocent(parseEnvironment(variables), options);
    return docent;
  }
  async function stop() {
    const running = docent;
    docent = undefined;
    await running?.close();
  }

  let current = await open();
  await current.settings.update({ access: { low: { groups: ["everyone"] } } });
  await current.settings.update(options.settings ?? {});
  forum.onClose(async () => {
    await stop();
    await server.close();
    await storage.remove();
  });
  if (webhooks) await createWebhook(forum, `${url}/webhook`, WEBHOOK_SECRET);
  await current.ready();
  if (start) current.start();

  return {
    url,
    folder: storage.folder,
    variables,
    get docent() {
      return current;
    },
    set dropWebhooks(drop: boolean) {
      controls.dropWebhooks = drop;
    },
    stop,
    async restart() {
      await stop();
      current = await open();
      if (start) current.start();
    },
    /** A second server on the same store, which gets no webhooks. */
    async another() {
      const other = await openDocent(parseEnvironment(variables), options);
      const front = await listen((request) => other.fetch(request), "127.0.0.1", 0);
      await other.ready();
      other.start();
      const close = () => other.close().then(() => front.close());
      return { docent: other, url: `http://127.0.0.1:${front.port}`, close };
    },
    signIn: (session: CookieSession) => signInTo(url, session),
  };
}

export async function* eventsOf(response: Response): AsyncGenerator<Json> {
  if (!response.ok || !response.body)
    throw new Error(`${response.status} ${await response.text()}`);
  const messages = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  for await (const { data } of messages) yield JSON.parse(data);
}

export async function allEvents(response: Response | Promise<Response>): Promise<Json[]> {
  const events = [];
  for await (const event of eventsOf(await response)) events.push(event);
  return events;
}

export type PanelClient = Awaited<ReturnType<typeof signInTo>>;

/** Signs in as the theme does, and gives a small client for the panel's API. */
export async function signInTo(url: string, cookies: CookieSession) {
  let token = "";
  const send = (method: string, path: string, body?: unknown, signal?: AbortSignal) =>
    fetch(`${url}/api${path}`, {
      method,
      signal,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  const call = async (method: string, path: string, body?: unknown) =>
    readReply(await send(method, path, body));

  const request = await call("POST", "/session/request");
  const { body: session } = await call("POST", "/session", await cookies.signOn(request.body));
  token = session.token;

  return {
    session,
    send,
    call,
    /** The finished exchange, with all its events. */
    async ask(text: string, fields: object = {}): Promise<Json> {
      const events = await allEvents(
        send("POST", "/exchanges", { id: randomUUID(), text, ...fields }),
      );
      return { ...events.at(-1).exchange, events };
    },
  };
}
