import { module, test } from "qunit";
import { awaitsAnswer } from "../../addon/awaits-answer";
import { FakeServer } from "../../addon/test-support/index";

const { session } = new FakeServer({ autoReplyCategories: [5] });
const MENTION = `<a class="mention" href="/u/docent">@Docent</a> how?`;

function awaits(authors, last = {}, topic = {}) {
  const posts = authors.map((username, index) => ({
    username,
    post_number: index + 1,
    cooked: "<p>Words</p>",
    created_at: new Date().toISOString(),
  }));
  Object.assign(posts.at(-1), last);
  return awaitsAnswer({ category_id: 4, details: {}, ...topic }, posts, session);
}

module("Awaiting an answer", () => {
  test("a post that calls on the bot awaits one", (assert) => {
    assert.true(awaits(["bob", "alice"], { cooked: MENTION }));
    assert.true(awaits(["bob", "docent", "alice"], { reply_to_user: { username: "docent" } }));
    assert.true(awaits(["alice", "docent", "alice"]));
    assert.true(awaits(["alice"], {}, { details: { allowed_users: [{ username: "docent" }] } }));
    assert.true(awaits(["alice"], {}, { category_id: 5 }));
  });

  test("any other post does not", (assert) => {
    assert.false(awaits(["alice"]));
    assert.false(awaits(["bob", "alice"], {}, { category_id: 5 }));
    assert.false(awaits(["bob", "docent", "alice"]));
    assert.false(awaits(["alice", "docent"], { cooked: MENTION }));
    assert.false(awaits(["alice"], { cooked: MENTION.replace("@Docent", "@docents") }));
    assert.false(awaits(["alice"], { cooked: MENTION, created_at: "2020-01-01T00:00:00Z" }));
  });
});
