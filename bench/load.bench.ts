import { MEMBERS, openLoadRig } from "./load-rig";
import { atRest, soak, streaming } from "./load-runs";
import type { Options, Row } from "./search-setup";

/** One server at rest, with up to 1,000 answers streaming, and over `--answers` short ones. */
export default async function load({
  corpus,
  answers = "1500",
  streams = String(MEMBERS),
}: Options & { answers?: string; streams?: string }): Promise<Row[]> {
  const rig = await openLoadRig(corpus);
  try {
    const rows = [...(await atRest(rig)), ...(await streaming(rig, Number(streams)))];
    // Afresh, or the memory given back after the peak would hide any growth.
    await rig.restart();
    return [...rows, ...(await soak(rig, Number(answers)))];
  } finally {
    await rig.close();
  }
}
