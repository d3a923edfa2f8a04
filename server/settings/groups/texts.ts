import { z } from "zod";
import { entriesOf, LOCALES, rewordable, type TextTree } from "../../texts";

const placeholdersOf = (text: string): string[] => text.match(/%\{\w+\}/g) ?? [];

const wording = z.string().trim().min(1).max(2000);
const tree: z.ZodType<TextTree, TextTree> = z.lazy(() =>
  z.record(z.string().regex(/^\w+$/), z.union([wording, tree])),
);

function faultIn(key: string, text: string): string | undefined {
  const original = rewordable("en").get(key);
  if (original === undefined) return "There is no such text";
  const known = placeholdersOf(original);
  const unknown = placeholdersOf(text).find((placeholder) => !known.includes(placeholder));
  return unknown && `${unknown} is not available here. Available: ${known.join(", ") || "none"}`;
}

/** By language, then by the parts of a text's key. */
export const texts = z.partialRecord(
  z.enum(LOCALES),
  tree.superRefine((reworded, context) => {
    for (const [key, text] of entriesOf(reworded)) {
      const message = faultIn(key, text);
      if (message) context.addIssue({ code: "custom", path: key.split("."), message });
    }
  }),
);
