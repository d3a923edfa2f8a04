import { z } from "zod";

export const knowledge = z.strictObject({
  /** Category ids to index, with their subcategories. */
  categories: z.array(z.int().positive()).default([]),
  /** Indexes what this trust level may read. With neither, every public category is indexed. */
  trustLevel: z.int().min(0).max(4).optional(),
  /** The pause between looks for changes that no webhook announced. Each look reads 100 posts. */
  recheckSeconds: z.number().min(0.05).max(86_400).default(15),
  boostGroups: z.array(z.string().trim().toLowerCase().min(1)).default([]),
  boostTags: z.array(z.string().trim().toLowerCase().min(1)).default([]),
});
