import { Hono } from "hono";
import { z } from "zod";
import { bodyOf, type SignedIn } from "../http/requests";
import { changeSettings } from "./change-settings";
import type { AdminParts } from "./parts";
import { validated } from "./refusal";
import { settingFields } from "./setting-fields";

const byName = z.record(z.string(), z.unknown());
const settingsChange = z.object({ changes: byName, expected: byName.default({}) });

export function settingRoutes({ settings }: AdminParts): Hono<SignedIn> {
  return new Hono<SignedIn>()
    .get("/settings", async (c) => {
      await settings.reload();
      return c.json(settingFields(settings.current));
    })
    .get("/settings/export", (c) => c.json<object>(settings.current))
    .put("/settings", async (c) => {
      const { locale } = c.var.asker;
      const change = await bodyOf(c, settingsChange);
      const known = settingFields(settings.current).map(({ name }) => [
        name,
        z.unknown().optional(),
      ]);
      validated(z.strictObject(Object.fromEntries(known)), change.changes, locale);
      await changeSettings(settings, change, locale);
      return c.json(settingFields(settings.current));
    });
}
