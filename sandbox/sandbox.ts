import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Hono } from "hono";
import { type Docent, openDocent } from "../server/docent";
import { UsageError } from "../server/failure";
import type { CatchUp } from "../server/knowledge/knowledge";
import { addCorpus } from "./content/corpus";
import { addManual } from "./content/manual";
import { addStaffNotes } from "./content/staff-notes";
import { Forum } from "./forum";
import { found } from "./forum/errors";
import { seed } from "./forum/seed";
import { install, type Variables } from "./install";
import { listen, type Listener } from "./listen";
import { findPublicForum } from "./remote-forum";
import { siteApp } from "./site";

export interface SandboxOptions {
  port: number;
  /** A corpus file, to use instead of the manual. */
  posts?: string;
  /** The address of a public Discourse for Docent to read instead of the sandbox forum. */
  forum?: string;
}

export interface Sandbox extends Listener {
  forum: Forum;
  docent: Docent;
  remoteForum?: string;
}

function deferred<T>(): { promise: Promise<T>; resolve: (value: T) => void } {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((given) => (resolve = given));
  return { promise, resolve };
}

function takePort(port: number, site: Promise<Hono>): Promise<Listener> {
  return listen(port, async (request) => (await site).fetch(request)).catch((error: unknown) => {
    if (!String(error).includes("EADDRINUSE")) throw error;
    throw new UsageError(`Port ${port} is in use. Choose another with --port.`);
  });
}

async function fill(forum: Forum, posts?: string): Promise<void> {
  const admin = found(forum.userNamed("admin"));
  await (posts === undefined ? addManual(forum, admin) : addCorpus(forum, posts));
  addStaffNotes(forum, admin);
}

/**
 * The sandbox forum with its pages and a real Docent server. It resolves once the forum's own posts
 * are searchable; another forum is read in the background. Nothing outlives `close`.
 */
export async function startSandbox(
  options: SandboxOptions,
  variables: Variables,
  indexing: CatchUp = {},
): Promise<Sandbox> {
  const undos: (() => unknown)[] = [];
  async function close(): Promise<void> {
    for (const undo of undos.splice(0).reverse()) await undo();
  }

  try {
    // The port comes first, so that a busy one is reported at once. Early requests wait.
    const [site, server] = [deferred<Hono>(), deferred<Docent>()];
    const { url, close: stopListening } = await takePort(options.port, site.promise);
    undos.push(stopListening);

    const forum = new Forum();
    forum.url = url;
    seed(forum);
    const remoteForum =
      options.forum === undefined ? undefined : await findPublicForum(options.forum);
    if (!remoteForum) await fill(forum, options.posts);
    site.resolve(siteApp({ forum, docent: server.promise, remoteForum }));

    const data = await mkdtemp(join(tmpdir(), "docent-sandbox-"));
    undos.push(() => rm(data, { recursive: true, force: true }));
    const docent = await openDocent(
      await install({ forum, remoteForum, data, variables, indexing }),
    );
    undos.push(
      () => docent.close(),
      () => forum.sender.close(),
    );
    await docent.ready();
    docent.start();
    server.resolve(docent);
    return { url, forum, docent, remoteForum, close };
  } catch (error) {
    await close();
    throw error;
  }
}
