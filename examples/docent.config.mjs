// Copy this file to the folder that Docent runs in, or point DOCENT_CONFIG at it.

const RELEASES = new Map([
  ["2.0", { released: "2025-03-10", supportedUntil: "2026-09-30" }],
  ["3.0", { released: "2026-06-02", supportedUntil: "2028-06-30" }],
]);

export default ({ defineTool, z }) => ({
  tools: [
    defineTool({
      name: "support_period",
      description: "Gives the release date and the end of support for a version of our product.",
      examples: ["Is version 2.0 still supported?"],
      schema: z.object({ version: z.string().describe("Such as 3.0") }),
      // The input stays in this process, so it may hold private text.
      trusted: true,
      handler({ version }) {
        const release = RELEASES.get(version);
        if (!release) throw new Error(`The versions are ${[...RELEASES.keys()].join(" and ")}.`);
        return `Released on ${release.released}, supported until ${release.supportedUntil}.`;
      },
    }),
  ],
});
