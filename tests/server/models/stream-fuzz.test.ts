import fc from "fast-check";
import { expect, test } from "vitest";
import { completions } from "../../../server/models/completions";
import { readReply } from "../../../server/models/reply-events";
import { responses } from "../../../server/models/responses";

const pieces = fc.array(
  fc.oneof(
    fc.string({ unit: "grapheme", minLength: 1, maxLength: 4 }),
    fc.constantFrom("\n\n", "\r", "data: ", "[DONE]", '"', "\\", "\u2028"),
  ),
  { maxLength: 8 },
);
const replies = fc.record({
  text: pieces,
  calls: fc.array(fc.record({ name: fc.constantFrom("find", "read"), written: pieces }), {
    maxLength: 4,
  }),
  /** Gemini numbers every call 0, or none. */
  numbering: fc.constantFrom("each", "zero", "none"),
  turns: fc.infiniteStream(fc.nat()),
});
const networks = fc.record({
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  space: fc.constantFrom("", " "),
  noise: fc.constantFrom("", ": keep-alive\n\n", "event: message\n", "\n"),
  sizes: fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1, maxLength: 6 }),
});

/** Keeps each list's order. */
function interleaved(lists, turns) {
  const merged = [];
  while ((lists = lists.filter((list) => list.length > 0)).length > 0) {
    merged.push(lists[turns.next().value % lists.length].shift());
  }
  return merged;
}

function asCompletions({ text, calls, numbering, turns }) {
  const lists = calls.map(({ name, written }, n) => {
    const index = { each: n, zero: 0 }[numbering];
    const rest = written.map((part) => ({ index, function: { arguments: part } }));
    return [{ index, id: `c${n}`, function: { name } }, ...rest].map((it) => ({
      tool_calls: [it],
    }));
  });
  const words = text.map((content) => ({ content }));
  const deltas = interleaved([words, ...(numbering === "each" ? lists : [lists.flat()])], turns);
  return [...deltas.map((delta) => ({ delta })), { finish_reason: "stop" }].map((choice) => ({
    choices: [choice],
  }));
}

function asResponses({ text, calls, turns }) {
  const lists = calls.map(({ name, written }, n) => [
    ...written.map((delta) => ({ type: "response.function_call_arguments.delta", delta })),
    {
      type: "response.output_item.done",
      item: { type: "function_call", call_id: `c${n}`, name, arguments: written.join("") },
    },
  ]);
  const words = text.map((delta) => ({ type: "response.output_text.delta", delta }));
  return [...interleaved([words, ...lists], turns), { type: "response.completed" }];
}

const bytesOf = (events, { newline, space, noise }) =>
  Buffer.from(
    events
      .map((event) => `${noise}data:${space}${JSON.stringify(event)}\n\n`)
      .join("")
      .replaceAll("\n", newline),
  );

async function read(format, bytes, { sizes }) {
  const packets = [];
  for (let at = 0; at < bytes.length;) {
    packets.push(bytes.subarray(at, (at += sizes[packets.length % sizes.length])));
  }
  let shown = "";
  const progress = { text: (delta) => (shown += delta), hidden() {}, usage() {} };
  const response = new Response(ReadableStream.from(packets));
  const outcome = await readReply(response, format, progress, () => {}).catch(() => undefined);
  return { shown, outcome };
}

const formats = [
  ["Chat Completions", completions, asCompletions],
  ["Responses", responses, asResponses],
] as const;

test.each(formats)("%s is read the same however it is cut and mixed", (_, format, eventsOf) =>
  fc.assert(
    fc.asyncProperty(replies, networks, async (reply, network) => {
      const { shown, outcome } = await read(format, bytesOf(eventsOf(reply), network), network);
      expect(shown).toBe(reply.text.join(""));
      expect(outcome.toolCalls.toSorted((a, b) => a.id.localeCompare(b.id))).toEqual(
        reply.calls.map(({ name, written }, n) => ({
          id: `c${n}`,
          name,
          arguments: written.join(""),
        })),
      );
    }),
    { seed: 11, numRuns: 200 },
  ),
);

test.each(formats)("%s that breaks off is never taken as whole", (_, format, eventsOf) =>
  fc.assert(
    fc.asyncProperty(replies, networks, fc.nat(), async (reply, network, at) => {
      const bytes = bytesOf(eventsOf(reply), network);
      const start = bytes.subarray(0, at % bytes.lastIndexOf("}"));
      const { shown, outcome } = await read(format, start, network);
      expect(outcome).toBeUndefined();
      expect(reply.text.join("").startsWith(shown)).toBe(true);
    }),
    { seed: 12, numRuns: 200 },
  ),
);

test.each(formats)(
  "%s takes an event unparsed only when parsing gives the same",
  (name, format) => {
    const words = fc.oneof(
      fc.string({ unit: "grapheme", maxLength: 3 }),
      fc.constantFrom("word", '"}}]}', '","delta":"x', "\\"),
    );
    const some = (fields) => fc.record(fields, { requiredKeys: [] });
    const orNull = (value) => fc.option(value, { freq: 2 });
    const delta = some({ content: words, refusal: orNull(words), reasoning: orNull(words) });
    const choice = some({ index: fc.nat(1), delta, finish_reason: orNull(fc.constant("stop")) });
    const events =
      name === "Responses"
        ? fc.record({
            type: fc.constantFrom("response.output_text.delta", "response.reasoning_text.delta"),
            item_id: words,
            delta: words,
            obfuscation: words,
          })
        : fc.record({
            id: words,
            choices: fc.array(choice, { maxLength: 2 }),
            usage: orNull(fc.constant({ prompt_tokens: 1, completion_tokens: 1 })),
          });
    const effectsOf = (event) => {
      const effects = [];
      const note = (kind) => (value) => value && effects.push([kind, value]);
      const reader = format.reader({
        text: note("text"),
        hidden: note("hidden"),
        usage: note("usage"),
      });
      return [effects, reader.take(event), reader.outcome()];
    };
    let taken = 0;
    fc.assert(
      fc.property(events, (event) => {
        const text = format.plainText.pattern.exec(JSON.stringify(event))?.[1];
        if (text === undefined) return;
        taken++;
        expect(effectsOf(event)).toEqual([text ? [["text", text]] : [], false, undefined]);
      }),
      { seed: 13, numRuns: 6000 },
    );
    expect(taken).toBeGreaterThan(10);
  },
);
