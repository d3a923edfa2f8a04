import { Hono } from "hono";
import { z } from "zod";
import { type ServerText, TEXTS_PAGE_LABELS, type TextsPage } from "../../protocol/admin";
import { bodyOf, parsed, type SignedIn } from "../http/requests";
import { valueAt } from "../settings/names";
import { type Locale, LOCALES, rewordable, translate } from "../texts";
import { changeSettings } from "./change-settings";
import type { AdminParts } from "./parts";

const change = z.object({ text: z.string(), expected: z.string().nullable() });

export function textRoutes({ settings }: AdminParts): Hono<SignedIn> {
  function textOf(locale: Locale, key: string): ServerText {
    const text = valueAt(settings.current, `texts.${locale}.${key}`) as string | undefined;
    return { locale, key, default: translate(locale, key), text: text ?? null };
  }

  return new Hono<SignedIn>()
    .get("/texts", async (c) => {
      await settings.reload();
      const labels = TEXTS_PAGE_LABELS.map((key) => [
        key,
        translate(c.var.asker.locale, `console.texts.${key}`),
      ]);
      return c.json<TextsPage>({
        locale: settings.current.locale,
        texts: LOCALES.flatMap((locale) =>
          Array.from(rewordable(locale).keys(), (key) => textOf(locale, key)),
        ),
        labels: Object.fromEntries(labels) as TextsPage["labels"],
      });
    })
    .put("/texts/:locale/:key", async (c) => {
      const locale = parsed(z.enum(LOCALES), c.req.param("locale"));
      const key = parsed(z.enum([...rewordable(locale).keys()]), c.req.param("key"));
      const { text, expected } = await bodyOf(c, change);
      const name = `texts.${locale}.${key}`;
      const isDefault = ["", translate(locale, key)].includes(text.trim());
      const changes = { [name]: isDefault ? null : text };
      await changeSettings(
        settings,
        { changes, expected: { [name]: expected } },
        c.var.asker.locale,
      );
      return c.json(textOf(locale, key));
    });
}
