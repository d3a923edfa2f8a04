import { z } from "zod";
import { uploadPath } from "../discourse/uploads";
import { attachmentChoice, countNote, loadAttachment } from "./attachments/load";
import type { ToolServices } from "./services";
import { defineTool, type Tool } from "./tool";
import { citePart, partNumber, readDocument } from "./web/document-text";

export const readPdf = (services: ToolServices): Tool =>
  defineTool({
    name: "read_pdf",
    description: "Reads a PDF in the conversation or a post.",
    examples: ["Summarise the attached report"],
    schema: z.object({ file: attachmentChoice, part: partNumber }),
    trusted: true,
    timeoutMs: 90_000,
    offered: () => services.settings.current.tools.attachments,
    note: (context) => countNote("PDF", context),
    activity: () => ({ kind: "reading" }),
    async handler({ file, part }, context) {
      const { url, name, bytes } = await loadAttachment(file, "PDF", context, services);
      const { text } = await readDocument({ type: "application/pdf", bytes }, context.signal);
      const path = uploadPath(url);
      const link = url.startsWith("http") ? url : path ? services.forum.url + path : "";
      return citePart({ title: name || "PDF", url: link, text }, part, context);
    },
  });
