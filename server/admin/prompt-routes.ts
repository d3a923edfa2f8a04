import { Hono } from "hono";
import { z } from "zod";
import type { Prompt } from "../../protocol/admin";
import { bodyOf, parsed, type SignedIn } from "../http/requests";
import { type PromptName, prompts } from "../settings/groups/prompts";
import { changeSettings } from "./change-settings";
import type { AdminParts } from "./parts";
import { readHistory, remember } from "./prompt-history";

const HISTORY_SHOWN = 20;

const promptChange = z.object({
  action: z.enum(["publish", "draft", "discard"]),
  text: z.string(),
  expected: z.object({ text: z.string(), draft: z.string().nullable() }),
});

export function promptRoutes({ store, settings }: AdminParts): Hono<SignedIn> {
  const defaults = prompts.parse({});

  async function promptNamed(name: PromptName): Promise<Prompt> {
    return {
      name,
      text: settings.current.prompts[name],
      draft: settings.current.draftPrompts[name] ?? null,
      default: defaults[name],
      history: await readHistory(store, name, HISTORY_SHOWN),
    };
  }

  return new Hono<SignedIn>()
    .get("/prompts", async (c) => {
      await settings.reload();
      return c.json(await Promise.all(prompts.keyof().options.map(promptNamed)));
    })
    .put("/prompts/:name", async (c) => {
      const name = parsed(prompts.keyof(), c.req.param("name"));
      const { action, text, expected: seen } = await bodyOf(c, promptChange);
      const { member, locale } = c.var.asker;
      const [live, draft] = [`prompts.${name}`, `draftPrompts.${name}`];
      const changes = {
        [draft]: action === "draft" ? text : null,
        ...(action === "publish" && { [live]: text }),
      };
      const expected = { [live]: seen.text, [draft]: seen.draft };
      await changeSettings(settings, { changes, expected }, locale);
      if (action === "publish") {
        // The text that it replaces may have been set by a command or an import.
        if (seen.text !== defaults[name]) await remember(store, name, seen.text);
        await remember(store, name, settings.current.prompts[name], member.username);
      }
      return c.json(await promptNamed(name));
    });
}
