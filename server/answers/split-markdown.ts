const FENCE = /^\s*(`{3,}|~{3,})/;

/** The last good place to end a part: a paragraph, a line, a sentence or a word, in that order. */
function cutPoint(text: string, room: number): number {
  const head = text.slice(0, room);
  const ends = [/\n\n/g, /\n/g, /[.!?] |[。！？]/g, / (?![^[]*\]\()/g].map((pattern) => {
    const last = [...head.matchAll(pattern)].at(-1);
    return last ? last.index + last[0].length : 0;
  });
  return ends.find((end) => end > room / 2) ?? head.replace(/[\ud800-\udbff]$/, "").length;
}

/** Parts within a length limit. A code block that spans a cut is closed and opened again. */
export function splitMarkdown(text: string, maxLength: number): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > maxLength) {
    const cut = cutPoint(rest, maxLength - 40);
    const head = rest.slice(0, cut).replace(/\n+$/, "");
    let opening: string | undefined;
    for (const line of head.split("\n")) {
      const fence = FENCE.exec(line)?.[1];
      if (fence && !opening) opening = line.trim().slice(0, 30);
      else if (fence && line.trim() === fence && fence.startsWith(fenceOf(opening)))
        opening = undefined;
    }
    parts.push(opening ? `${head}\n${fenceOf(opening)}` : head.trimEnd());
    rest = opening ? `${opening}\n${rest.slice(cut)}` : rest.slice(cut).replace(/^\n+/, "");
  }
  return [...parts, rest].filter((part) => part.trim() !== "");
}

function fenceOf(opening = ""): string {
  return FENCE.exec(opening)?.[1] ?? "";
}
