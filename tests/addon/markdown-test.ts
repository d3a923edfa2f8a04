import spec from "commonmark-spec/spec.txt?raw";
import fc from "fast-check";
import { module, test } from "qunit";
import { createHost } from "../../addon/index";
import { MarkdownView, plainText } from "../../addon/deferred";
import { MarkdownStream } from "../../addon/markdown/stream";
import { sampleAnswers } from "../../bench/markdown-texts";
import { source } from "./support.gts";

const host = createHost({ highlight: async () => {} });
const sources = [source(1), source(2)];

const examples = Array.from(
  spec.replaceAll("→", "\t").matchAll(/^`{32} example\n(.*?)^\.\n(.*?)^`{32}$/gms),
  ([, markdown, html]) => ({ markdown, html }),
);

function open(viewHost = host) {
  const root = document.createElement("div");
  const view = new MarkdownView(root, viewHost);
  const show = (text, isStreaming = true) => (view.update({ text, isStreaming, sources }), root);
  return { root, show };
}

const atOnce = (text) => open().show(text, false);

function inChunks(text, size, onChunk = () => {}) {
  const { show } = open();
  for (let end = size; end < text.length; end += size) onChunk(show(text.slice(0, end)));
  return show(text, false);
}

/** Tags and text, without the wrappers, addresses and spacing in which Docent differs on purpose. */
function outline(root) {
  root.querySelectorAll(".docent-code__bar").forEach((bar) => bar.remove());
  root.querySelectorAll("br").forEach((br) => br.replaceWith("\n"));
  root
    .querySelectorAll(".--tight > li > p, div, span, a")
    .forEach((e) => e.replaceWith(...e.childNodes));
  return root.innerHTML.replace(/ (class|dir|tabindex)="[^"]*"/g, "").replace(/\s+/g, "");
}

module("Markdown", () => {
  test("every CommonMark example streams to its one-shot result", (assert) => {
    assert.strictEqual(examples.length, 652);
    const differing = examples.filter(({ markdown }) => {
      const expected = atOnce(markdown);
      return [1, 2, 3, 5, 8, 21].some((size) => !inChunks(markdown, size).isEqualNode(expected));
    });
    assert.deepEqual(differing, []);
  });

  test("examples without HTML or images render as the specification says", (assert) => {
    const plain = examples.filter(({ markdown }) => !/<[a-z/!?]|!\[/i.test(markdown));
    const differing = plain.filter(({ markdown, html }) => {
      const expected = new DOMParser().parseFromString(html, "text/html").body;
      return outline(atOnce(markdown)) !== outline(expected);
    });
    assert.true(plain.length > 480);
    assert.deepEqual(differing, []);
  });

  test("any mix of lines streams to its one-shot result", (assert) => {
    const line = fc.constantFrom(
      ...["", "", "text **a", "b** [1]", "- a", "- a", "  - b", "   - c", "* d", "-", "  more"],
      ...["1. a", "2. b", "7) c", "10. d", "2", "    code", "```js", "```", "  ```", "~~~", "> q"],
      ...[
        "| a | b |",
        "|---|:-:|",
        "- a | b",
        "--|--",
        "---",
        "===",
        "# h",
        "[r]: /u",
        "[r]",
        "\tt",
      ],
    );
    const nested = fc
      .tuple(fc.constantFrom("", "", "", "> ", "  ", "  > "), line)
      .map((parts) => parts.join(""));
    const repeated = fc.tuple(nested, fc.constantFrom(1, 1, 1, 1, 1, 1, 2, 33));
    const property = fc.property(
      fc.array(repeated, { maxLength: 12 }),
      fc.constantFrom("\n", "\r\n"),
      fc.integer({ min: 1, max: 12 }),
      (lines, newline, size) => {
        const text = lines.flatMap(([words, times]) => Array(times).fill(words)).join(newline);
        return inChunks(text, size).isEqualNode(atOnce(text));
      },
    );
    assert.strictEqual(fc.check(property, { seed: 9, numRuns: 600 }).counterexample, null);
  });

  test("long answers of every shape stream to their one-shot result", (assert) => {
    const numbered = Array.from({ length: 80 }, (_, n) => `${n + 5}. item\n`).join("\n");
    for (const [shape, text] of Object.entries({ ...sampleAnswers(3000), numbered })) {
      assert.true(inChunks(text, 7).isEqualNode(atOnce(text)), shape);
    }
    const starts = [...atOnce(numbered).querySelectorAll("ol")].map(({ start }) => start);
    assert.deepEqual(starts, [5, 37, 69]);
  });

  test("each update shows what a reader who joins then would see", (assert) => {
    const { mixed, table } = sampleAnswers(700);
    const words = "See www.example.com, or http://a.example now. Come here\n| eeeeeeee";
    const text = `${mixed}\n\n${table.slice(0, 300)}\n\n${words}`;
    const { show } = open();
    const differing = [];
    for (let end = 1; end <= text.length; end += 3) {
      const part = text.slice(0, end);
      if (show(part).innerHTML !== open().show(part).innerHTML) differing.push(part.slice(-30));
    }
    assert.deepEqual(differing, []);
  });

  test("a very long paragraph goes on in pieces, with all of its words and syntax", (assert) => {
    const sentences = "Some **bold. Words** and `co. de` follow. ".repeat(200).trim();
    const plain = sentences.replaceAll(/[*`]/g, "");
    for (const [text, words, bold] of [
      [sentences, plain, 200],
      [`> - ${sentences}`, plain, 200],
      [`> ${sentences.replaceAll("follow. ", "follow. \n> ")}`, plain.replaceAll("w. ", "w."), 200],
      ["这是**很长**的句子。".repeat(700), "这是很长的句子。".repeat(700), 700],
    ]) {
      const root = inChunks(text, 37);
      assert.true(root.isEqualNode(atOnce(text)));
      assert.dom("p > .docent-markdown__run", root).exists();
      assert.dom("strong", root).exists({ count: bold });
      assert.strictEqual(root.textContent, words);
    }
    assert.dom("p > em", inChunks(`*${plain}*`, 37)).hasText(plain, "one span is never broken");
  });

  test("what is finished inside a long block is not built again", (assert) => {
    for (const [shape, text] of Object.entries(sampleAnswers(6000))) {
      const stream = new MarkdownStream({ host, sources });
      const seen = new Set();
      const countNew = (node) =>
        typeof node === "string" || seen.has(node)
          ? 0
          : node.children.reduce((sum, child) => sum + countNew(child), seen.add(node) && 1);
      const built = text.match(/.{1,100}/gs).map((delta) => {
        stream.append(delta);
        return stream.blocks(true).reduce((sum, block) => sum + countNew(block), 0);
      });
      assert.true(Math.max(...built) < 130, `${shape}: ${Math.max(...built)} elements at once`);
    }
  });

  test("half-written syntax never shows", (assert) => {
    const text = [
      "## A *title*\n\nSome **bold**, _slanted_, ***both***, ~~struck~~ and `coded` words [1][2].",
      "A [**strong** link](https://example.com/a_b) &amp; <https://example.com> ![picture](https://example.com/p.png) too [1, 2].",
      "- one **two**\n- three\n  1. four",
      "Before\n| a | b |\n|---|--:|\n| **c** | `d` |",
      "---\n\n> quoted\n\n```js\nlet a\n```\n\nend",
    ].join("\n\n");
    const shown = new Set();
    inChunks(text, 1, ({ textContent }) => {
      if (/[*_~`#|[\]()<>-]|&\w/.test(textContent.replace("example.com/a_b", "")))
        shown.add(textContent.slice(-30));
    });
    assert.deepEqual([...shown], []);
    assert.dom("h2", open().show("A line\n-")).doesNotExist("a dash is not yet an underline");
  });

  test("a selection survives updates", (assert) => {
    for (const text of [
      "Select these words, then **more** follow.\n\nAnd more.",
      "- Select these words\n\n- a loose item\n",
      `\`\`\`\nSelect these words\n${"x\n".repeat(70)}\`\`\`\n`,
    ]) {
      const { root, show } = open();
      document.querySelector("#ember-testing").append(root);
      const start = text.indexOf(" words");
      const node = [...show(text.slice(0, start)).querySelectorAll("p, code > span")][0].firstChild;
      getSelection().setBaseAndExtent(node, 0, node, 6);
      for (let end = start; end <= text.length; end++) show(text.slice(0, end), end < text.length);
      assert.strictEqual(getSelection().toString(), "Select");
      root.remove();
    }
  });

  test("HTML, unsafe links and images do nothing", (assert) => {
    const root = atOnce(
      [
        "<img src=x onerror=alert(1)> <script>alert(1)</script>",
        "[a](javascript:alert(1)) [b](JaVa&#x53;cript:alert(1)) [c](data:text/html,x) <vbscript:x>",
        "![secret](https://example.com/?q=1) ![up](upload://../../logout.png)",
        '```"><b>\ncode\n```',
      ].join("\n\n"),
    );
    assert.dom("img, script, b", root).doesNotExist();
    assert.dom(root).includesText("<img src=x onerror=alert(1)>");
    assert
      .dom("a", root)
      .exists({ count: 1 })
      .hasText("secret")
      .hasAttribute("rel", /noreferrer/);
  });

  test("a bare address with a scheme becomes a link", (assert) => {
    const root = atOnce(
      "(http://a.example/x_y), **https://b.example**, 见https://c.example d.example",
    );
    const hosts = [...root.querySelectorAll("a")].map(({ href }) => href);
    assert.deepEqual(hosts, ["http://a.example/x_y", "https://b.example/", "https://c.example/"]);
  });

  test("a picture that was uploaded to the forum is shown", (assert) => {
    assert
      .dom("img", atOnce("![A cat|512x512](upload://aB3.png)"))
      .hasAttribute("src", `${location.origin}/uploads/short-url/aB3.png`)
      .hasAttribute("alt", "A cat");
  });

  test("a mark becomes a citation only when its source exists, and not in code", (assert) => {
    const root = atOnce(
      "Yes [1], no [9], both [1, 2], `list[1]`, [see [2]](/t/5).\n\n[1]: https://example.com",
    );
    const links = [...root.querySelectorAll(".docent-citation")].map(({ pathname }) => pathname);
    assert.deepEqual(links, ["/t/topic/1", "/t/topic/1", "/t/topic/2"]);
    assert.dom(root).includesText("no [9]").includesText("list[1]").includesText("see [2]");
  });

  test("sources that arrive late reach frozen text, and a new text replaces the old", (assert) => {
    const root = document.createElement("div");
    const view = new MarkdownView(root, host);
    const text = "First [1].\n\nSecond.\n\nThird";
    view.update({ text, isStreaming: true, sources: [] });
    view.update({ text, isStreaming: true, sources });
    assert.dom(".docent-citation", root).exists();
    view.update({ text: "Afresh", isStreaming: true, sources });
    assert.dom(root).hasText("Afresh");
  });

  test("code is highlighted once, when its block is finished", (assert) => {
    const highlighted = [];
    const { root, show } = open({
      ...host,
      highlight: async (block) => highlighted.push(block.querySelector("code").textContent),
    });
    document.querySelector("#ember-testing").append(root);
    const text = `${"Words.\n\n".repeat(70)}\`\`\`js\nlet a;\n\`\`\`\n\nMore.\n\n\`\`\`js\nlet b;`;
    for (let end = 1; end <= text.length; end++) show(text.slice(0, end));
    assert.deepEqual(highlighted, ["let a;\n"]);
    show(text, false);
    assert.deepEqual(highlighted, ["let a;\n", "let b;"]);
    root.remove();
  });

  test("a screen reader gets words without syntax", (assert) => {
    assert.strictEqual(plainText("# Hi\n\n**Do** [this](/t/1)[1].", sources), "Hi\nDo this.");
  });
});
