import type { Move } from "./move";

const OUR_TOOLS: Partial<Record<string, string[]>> = {
  calculate: ["calculate", "calculate_date"],
  escalate_to_staff: ["hand_over"],
  local_forum_search: ["search_forum", "read_topic"],
  news: ["search_news"],
  paint_picture: ["paint_picture"],
  paint_edit_picture: ["edit_picture"],
  remaining_bot_quota: ["remaining_quota"],
  stock_data: ["stock_price"],
  user_information: ["profile_questions"],
  vision: ["see_picture"],
  web_crawler: ["read_page"],
  web_search: ["search_web"],
  wikipedia: ["search_wikipedia"],
};

export function moveTools(move: Move): void {
  const { old, notes } = move;
  const listedIn = new Map<string, string>();
  for (const tier of move.tiersInUse) {
    const name = `tools_${tier}_trust`;
    // Before the lists, a tier's type said whether it had any tools.
    const type = `bot_type_${tier}_trust`;
    if (old.text(type) === "basic") move.set(type, `models.${tier}.mode`, "chat");
    if (!old.has(name)) continue;
    const listed = old.list(name);
    for (const tool of listed) listedIn.set(tool, name);
    const pdf = old.text("support_pdf") === "true" ? ["read_pdf"] : [];
    move.set(name, `tools.${tier}`, [...listed.flatMap((tool) => OUR_TOOLS[tool] ?? []), ...pdf]);
  }
  const wikipedia = listedIn.get("wikipedia");
  if (wikipedia) move.set(wikipedia, "tools.wikipedia", true);
  const painting = listedIn.get("paint_picture") ?? listedIn.get("paint_edit_picture");
  if (painting) move.set(painting, "tools.painting.enabled", true);
  if (listedIn.has("user_information") && !move.current.tools.userFields) {
    notes.push(
      "tools.userFields stays off, as it needs a moderator's account; see docs/install.md.",
    );
  }
  const unknown = [...listedIn.keys()].filter((tool) => !Object.hasOwn(OUR_TOOLS, tool));
  if (unknown.length > 0) notes.push(`These tools are not in Docent: ${unknown.join(", ")}.`);
}
