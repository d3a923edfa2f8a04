import { z } from "zod";
import type { Evidence } from "../agent/evidence";
import { createUpload, keepUpload, uploadPath } from "../discourse/uploads";
import { paint } from "../models/pictures";
import { type Provider, providerOf } from "../models/providers";
import { attachmentChoice, loadPicture } from "./attachments/load";
import { holdsPrivateText, requireWordsOf } from "./privacy";
import type { ToolServices } from "./services";
import { defineTool, type Tool, type ToolContext } from "./tool";

const SIZES = { square: "1024x1024", wide: "1536x1024", tall: "1024x1536" } as const;
const MOST_PER_ANSWER = 2;

const order = z.object({
  prompt: z.string().min(1).max(4000),
  shape: z.enum(["square", "wide", "tall"]).default("square"),
});
const painted = new WeakMap<Evidence, number>();

function painterOf({ settings, environment }: ToolServices): Provider | undefined {
  const { enabled, provider } = settings.current.tools.painting;
  return enabled && environment.DOCENT_BOT_KEY ? providerOf(provider, environment) : undefined;
}

async function deliver(
  { prompt, shape, original }: z.infer<typeof order> & { original?: File },
  context: ToolContext,
  services: ToolServices,
): Promise<string> {
  const { forum, map, models, settings, log } = services;
  const { answerId, signal, evidence, locale } = context;
  const provider = painterOf(services);
  if (!provider) throw new Error("Painting is turned off.");
  // The chat model's own providers are trusted with everything already.
  const isOutsider = !models.forTier(context.tier)?.provider.split(", ").includes(provider.label);
  if (isOutsider && holdsPrivateText(context, map)) requireWordsOf(context.ownWords, prompt);
  const count = (painted.get(evidence) ?? 0) + 1;
  painted.set(evidence, count);
  if (count > MOST_PER_ANSWER || !context.allowance.claim("bot")) {
    throw new Error("This answer cannot have any more pictures.");
  }

  const { model, quality } = settings.current.tools.painting;
  const painting = {
    provider,
    model,
    quality,
    size: SIZES[shape],
    prompt,
    original,
    answerId,
    signal,
  };
  const file = new File([new Uint8Array(await paint(painting, services))], "picture.png", {
    type: "image/png",
  });
  const call = { as: "bot", priority: "reply", signal } as const;
  const upload = await createUpload(forum, file, call);
  const { short_url } = upload;
  if (!context.isPosted) {
    context.allowance.charge("bot");
    // The picture has been paid for, so it is shown even if it cannot be kept.
    await keepUpload(forum, upload, call).catch((err: unknown) =>
      log.warn({ err }, "A painted picture will be deleted as unused"),
    );
  }
  // The terminal and other programs cannot show an upload, so it has a link too.
  const link = `${forum.url}${uploadPath(short_url)}`;
  evidence.allowAddressesIn(`${short_url} ${link}`);
  const [alt, open] = ["alt", "open"].map((key) =>
    settings.textsIn(locale)(`tools.picture.${key}`),
  );
  context.show(`![${alt}](${short_url})\n[${open}](${link})`);
  return `The picture ${short_url} is now shown to the member. Do not show it again.`;
}

const shared = (services: ToolServices): Pick<Tool, "trusted" | "timeoutMs" | "offered"> => ({
  trusted: true,
  timeoutMs: 240_000,
  offered: () => painterOf(services) !== undefined,
});

export const paintPicture = (services: ToolServices): Tool =>
  defineTool({
    ...shared(services),
    name: "paint_picture",
    description: "Paints a new picture, when the member asks for one.",
    examples: ["Draw a lighthouse at dusk"],
    schema: order,
    handler: (input, context) => deliver(input, context, services),
  });

export const editPicture = (services: ToolServices): Tool =>
  defineTool({
    ...shared(services),
    name: "edit_picture",
    description: "Changes a picture in the conversation, when the member asks for that.",
    examples: ["Make the sky darker"],
    schema: order.extend({ picture: attachmentChoice }),
    async handler({ picture, ...input }, context) {
      const { type, bytes } = await loadPicture(picture, context, services);
      const original = new File([new Uint8Array(bytes)], type.replace("/", "."), { type });
      return deliver({ ...input, original }, context, services);
    },
  });
