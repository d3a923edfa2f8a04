import { Command } from "commander";
import { ForumMap } from "../access/forum-map";
import { ForumClient } from "../discourse/forum-client";
import { UsageError } from "../failure";
import { checkedAudience } from "../knowledge/documents/audience";
import { Documents } from "../knowledge/documents/documents";
import { openSearchIndex } from "../knowledge/index/search-index";
import { loadEnvironment, loadInstallation } from "./context";
import { progressBar, type ProgressBar } from "./progress";

interface AddOptions {
  audience: string;
  url?: string;
  title?: string;
}

async function withDocuments(
  use: (documents: Documents, bar: ProgressBar) => Promise<void>,
): Promise<void> {
  await loadInstallation().withStore(async (store) => {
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

async function groupsIn(audience: string): Promise<string[]> {
  const names = audience.split(/[,|;]/);
  const environment = loadEnvironment();
  if (!environment.DISCOURSE_URL) return names;
  const forum = new ForumClient(environment.DISCOURSE_URL, environment);
  const unknown = (name: string): Error => new UsageError(`The forum has no group named ${name}.`);
  return checkedAudience(names, { forum, map: new ForumMap(forum) }, unknown);
}

async function add(locations: string[], { audience, ...options }: AddOptions): Promise<void> {
  const groupNames = await groupsIn(audience);
  await withDocuments(async (documents, bar) => {
    for (const location of locations) {
      const { id, pages, skipped } = await documents.add(location, {
        ...options,
        groupNames,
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
  const command = new Command("documents");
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
