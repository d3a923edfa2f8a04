import { z } from "zod";

export const knowledge = z.strictObject({
  /** Category ids to index, with their subcategories. Empty means every public one. */
  categories: z.array(z.int().positive()).default([]),
});
