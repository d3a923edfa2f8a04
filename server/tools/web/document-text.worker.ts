import { parentPort, workerData } from "node:worker_threads";
import { pageTextOf } from "../../knowledge/documents/page-text";

const file = workerData as { type: string; bytes: Uint8Array };
const bytes = Buffer.from(file.bytes);
// Many pages name their encoding only in a meta tag. A header's comes first, and so wins.
const declared = /<meta[^>]+charset=["']?([\w-]+)/i.exec(bytes.toString("latin1", 0, 2048));
const type = declared ? `${file.type}; charset=${declared[1]}` : file.type;

parentPort?.postMessage(await pageTextOf({ bytes, type }));
