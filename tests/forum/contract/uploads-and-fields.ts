import { randomInt } from "node:crypto";
import { expect, test } from "vitest";
import { createChannel, unique } from "../../support/forum";
import { pngOf } from "../../server/tools/files";
import { bot, forum, member, visit } from "./world";

function upload(filename: string, bytes = pngOf(randomInt(256), randomInt(256), randomInt(256))) {
  const body = new FormData();
  body.set("upload_type", "composer");
  body.set("file", new Blob([bytes]), filename);
  return forum.api("POST", "/uploads.json", { as: bot.username, body });
}

export function uploadsAndFields() {
  test("an image is uploaded and fetched by its short address", async () => {
    const { body } = await upload("pixel.png");
    expect(body.url).toMatch(/\/uploads\/default\/original\/.*[\da-f]{40}\.png$/);
    expect(body.short_path).toBe(body.short_url.replace("upload://", "/uploads/short-url/"));
    const download = await fetch(forum.url + body.short_path);
    expect(download.headers.get("Content-Type")).toBe("image/png");
    expect((await download.arrayBuffer()).byteLength).toBe(body.filesize);
    expect((await upload("program.exe", Buffer.from(unique()))).status).toBe(422);
  });

  test("a chat message carries its sender's upload", async () => {
    const { id, short_url } = (await upload("pixel.png")).body;
    const channel = await createChannel(forum, { members: [bot.username] });
    const body = { message: "A picture", upload_ids: [id] };
    await forum.ok("POST", `/chat/${channel.id}.json`, { as: bot.username, body });
    const { messages } = await forum.ok("GET", `/chat/api/channels/${channel.id}/messages.json`);
    expect(messages).toMatchObject([{ uploads: [{ short_url, original_filename: "pixel.png" }] }]);
  });

  test("a user field is listed in public, and written by its user but not by the bot", async () => {
    const fields = {
      name: unique("Town"),
      description: "Yours",
      field_type: "text",
      editable: true,
    };
    const { id } = (
      await forum.ok("POST", "/admin/config/user_fields.json", {
        body: { user_field: { ...fields, requirement: "optional" } },
      })
    ).user_field;
    forum.onClose(() => forum.api("DELETE", `/admin/config/user_fields/${id}.json`));
    expect((await visit("/site.json")).body.user_fields).toContainEqual(
      expect.objectContaining({ ...fields, id, required: false }),
    );

    const path = `/u/${member.username}.json`;
    const body = { user_fields: { [id]: "Leeds" } };
    expect((await forum.api("PUT", path, { as: bot.username, body })).status).toBe(403);
    await forum.ok("PUT", path, { as: member.username, body });
    expect((await forum.ok("GET", path)).user.user_fields[id]).toBe("Leeds");
  });
}
