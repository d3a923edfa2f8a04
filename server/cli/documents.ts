import { Command } from "commander";
import type { Documents } from "../knowledge/documents/documents";
import type { ProgressBar } from "./progress";

interface AddOptions {
  audience: string;
  url?: string;
  title?: string;
}

async function withDocuments(
  use: (documents: Documents, bar: ProgressBar) => Promise<void>,
): Promise<void> {
  const { Documents } = await import("../knowledge/documents/documents");
  const { openSearchIndex } = await import("../knowledge/index/search-index");

  const { withBase } = await import("./context");
  const { progressBar } = await import("./progress");

  await withBase(async ({ store }) => {
    const index = openSearchIndex(store, undefined);
    const bar = progressBar();
    try {
      await use(new Documents(store, index), bar);
    } finally {
      bar.stop();
      await index.close();
    }
  });
}

function add(locations: string[], { audience, ...options }: AddOptions): Promise<void> {
  return withDocuments(async (documents, bar) => {
    for (const location of locations) {
      const { id, pages, skipped } = await documents.add(location, {
        ...options,
        groupNames: audience.split(/[,|;]/),
        onProgress: (done) => bar.update({ label: "Reading pages", done }),
      });
      bar.stop();
      for (const reason of skipped) console.error(`Skipped ${reason}`);
      console.log(
        `Added ${location} as document ${id}${pages > 1 ? `, with ${pages} pages` : ""}.`,
      );
    }
  });
}

function list(): Promise<void> {
  return withDocuments(async (documents) => {
    const all = await documents.list();
    if (all.length === 0)
      console.log("There are no documents. Add one with `docent documents add`.");
    for (const { id, location, groupNames, pages } of all) {
      console.log(
        [id, location, groupNames.join(","), `${pages} ${pages === 1 ? "page" : "pages"}`].join(
          "\t",
        ),
      );
    }
  });
}

function remove(idOrLocation: string): Promise<void> {
  return withDocuments(async (documents) =>
    console.log(`Removed ${await documents.remove(idOrLocation)}.`),
  );
}

export function documentsCommand(): Command {
  const command = new Command("documents").description("search files and sites beside the forum");
  command
    .command("add")
    .description("add or update Markdown, text, HTML or PDF files, web pages or site maps")
    .argument("<location...>", "a file or an address")
    .requiredOption("--audience <groups>", "who may read it: everyone, or group names with commas")
    .option("--url <address>", "where citations of a file lead")
    .option("--title <text>", "in place of the document's own")
    .action(add);
  command.command("list").description("show the documents and their audiences").action(list);
  command
    .command("remove")
    .description("take a document out of the index")
    .argument("<document>", "its number, file or address")
    .action(remove);
  return command;
}
