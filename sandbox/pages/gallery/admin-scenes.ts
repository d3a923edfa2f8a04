import type { Host } from "../../../addon/index";
import { fakeDocent } from "../../../addon/test-support/fake-docent";
import { FakeServer } from "../../../addon/test-support/fake-server";
import { FakeStream } from "../../../addon/test-support/fake-stream";
import bundled from "../../../locales/console.en.yml";
import type {
  AdminProblem,
  CategoryPromptPage,
  PreviewEvent,
  TextsPage,
} from "../../../protocol/admin";
import { QUESTION, QUOTA_SPENT, SHORT_ANSWER, SOURCES, STREAM_CUT } from "./examples";
import type { Scene } from "./scenes";

const texts = bundled["en"] as unknown as {
  category_prompt: CategoryPromptPage["texts"];
  texts: TextsPage["labels"];
  refusals: Record<"conflict" | "invalid", string>;
};

export interface AdminScene extends Scene {
  /** The button that brings the editor into its state. */
  press?: string;
}

interface Script {
  page: object;
  /** What a save gets. */
  refusal?: AdminProblem;
  press?: string;
}

function preview(): Response {
  const stream = new FakeStream<PreviewEvent>();
  stream.send({ type: "end", text: SHORT_ANSWER, sources: SOURCES, isSilent: false });
  stream.close();
  return stream.response;
}

function adminScene(name: string, script?: Script): AdminScene {
  const server = new FakeServer({ member: { id: 1, username: "admin", admin: true } });
  const fetch: Host["fetch"] = async (address, options) => {
    const request = new Request(address, options);
    if (!request.url.includes("/api/admin/")) return server.fetch(address, options);
    if (!script) throw new TypeError("Failed to fetch");
    if (request.method === "GET") return Response.json(script.page);
    if (request.method === "POST") return preview();
    if (script.refusal) return Response.json({ error: script.refusal }, { status: 400 });
    const body = (await request.json()) as { value?: object };
    return Response.json(body.value ?? body);
  };
  return { name, docent: fakeDocent(server, { fetch }), press: script?.press };
}

const PAGE: CategoryPromptPage = {
  saved: { mode: "sourced", prompt: "Point me to the manual.", persona: "" },
  defaultPrompt: "Welcome me, and answer my question.",
  canWhisper: false,
  topics: [{ id: 1, title: QUESTION }],
  texts: texts.category_prompt,
};

export function categoryScenes(): AdminScene[] {
  const saving = { page: PAGE, press: PAGE.texts.save };
  const { conflict, invalid } = texts.refusals;
  const faults = [{ field: "prompt", reason: "%{name} is not a placeholder." }];
  const withMode = (mode: string): object => ({
    ...PAGE,
    saved: { mode, prompt: "", persona: "" },
  });
  return [
    adminScene("off, no topics", { page: { ...withMode("off"), topics: [] } }),
    adminScene("whispers not set up", { page: withMode("whisper") }),
    adminScene("preview", { page: PAGE, press: PAGE.texts.preview }),
    adminScene("saved", saving),
    adminScene("refused", {
      ...saving,
      refusal: { code: "bad_request", message: invalid, faults },
    }),
    adminScene("conflict", {
      ...saving,
      refusal: { code: "busy", message: conflict, isConflict: true },
    }),
    adminScene("offline"),
  ];
}

export function textsScene(): AdminScene {
  const page: TextsPage = {
    locale: "en",
    labels: texts.texts,
    texts: [QUOTA_SPENT, STREAM_CUT].map(({ code, message }, index) => ({
      locale: "en",
      key: `server.problems.${code}`,
      default: message,
      text: index === 0 ? "That is all for today." : null,
    })),
  };
  return adminScene("reworded, default", { page });
}
