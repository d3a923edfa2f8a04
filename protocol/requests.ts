import { z } from "zod";

// The browser imports only the types of this file, so that zod stays out of its bundle.

const MAX_PICTURE_LENGTH = 2 * 2 ** 20;
/** The most that a forum can be set to allow. */
const LONGEST_POST = 150_000;
const forumId = z.int().positive();

export const signedPayload = z.object({ sso: z.string().max(65_536), sig: z.string().max(128) });

export const askRequest = z.object({
  /** Chosen by the browser. Sending the same id again joins the answer instead of asking twice. */
  id: z.uuid(),
  /** Left out to start a conversation. */
  conversationId: z.uuid().optional(),
  text: z.string(),
  /** The topic on screen. */
  topicId: forumId.optional(),
  /** A post of that topic that the question is about. */
  postNumber: forumId.optional(),
  /** Pasted pictures, as base64 `data:` URLs of PNG, JPEG or WebP. They are kept for half an hour. */
  pictures: z
    .array(
      z.object({
        name: z.string().max(200),
        url: z
          .string()
          .max(MAX_PICTURE_LENGTH)
          .regex(/^data:image\/(png|jpeg|webp);base64,/),
      }),
    )
    .max(3)
    .optional(),
});
export type AskRequest = z.infer<typeof askRequest>;

/** What the member has just posted in a PM with the bot alone. */
export const sentQuestion = z.object({ topicId: forumId, text: z.string().max(LONGEST_POST) });
export type SentQuestion = z.infer<typeof sentQuestion>;

export const ratingRequest = z.object({ rating: z.literal([1, -1]).nullable() });
export type RatingRequest = z.infer<typeof ratingRequest>;

export const preferencesRequest = z.object({ optedOut: z.boolean() });
export type PreferencesRequest = z.infer<typeof preferencesRequest>;
