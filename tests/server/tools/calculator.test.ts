import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluate } from "../../../server/tools/calculator/evaluate";
import { openToolbox } from "./harness";

describe("calculate", () => {
  test.each([
    ["0.1 + 0.2", "0.3"],
    ["1/3*3 - 1", "0"],
    ["floor(1/3*3)", "1"],
    ["2^100 + 1", "1267650600228229401496703205377"],
    ["(10^300 + 1) - 10^300", "1"],
    ["25!", "15511210043330985984000000"],
    ["-2^2", "-4"],
    ["(-2)**2", "4"],
    ["2^3^2", "512"],
    ["2^-2", "0.25"],
    ["17.5% × 2340", "409.5"],
    ["17 % 5", "2"],
    ["mod(-1, 5)", "4"],
    ["round(2.675, 2)", "2.68"],
    ["round(1250, -2)", "1300"],
    ["mean(1, 2, 6)", "3"],
    ["SQRT(2)^2", "2"],
    ["2/3", "about 0.666666666666666666666666666667"],
    ["1000 * 1.05^1000", "about 1546318920731927238984568.01716"],
    ["8^(1/3)", "about 2"],
    ["sin(pi)", "about 0"],
    ["ln(exp(3))", "about 3"],
    ["floor(log10(1000))", "about 3"],
  ])("%s is %s", (expression, result) => expect(evaluate(expression)).toBe(result));

  test.each([
    ...[
      "1/0",
      "0/0",
      "sqrt(-1)",
      "tan(pi/2)",
      "9^9^9^9",
      "0.1^1e14",
      "1e999999",
      "1e9!",
      "sin(1e300)",
      "exp(1e15)",
      "exp(-1e300)",
    ],
    ...[
      "1,000 + 1",
      "2 3",
      "(1",
      "1:1e9",
      "constructor(1)",
      "process.exit()",
      "sqrt(1, 2)",
      "round(1, 1e9)",
      "5 km",
    ],
  ])("%s is refused", (expression) => expect(() => evaluate(expression)).toThrow(/\.$/));

  test("bounds the work of one expression", () => {
    expect(() => evaluate(Array(21).fill("sqrt(2)").join("+"))).toThrow("at most 20");
  });

  test("agrees with integer arithmetic", () => {
    const big = fc.bigInt(-(10n ** 80n), 10n ** 80n);
    fc.assert(
      fc.property(big, big, big, (a, b, c) => evaluate(`${a} * ${b} - ${c}`) === String(a * b - c)),
      { seed: 1 },
    );
  });

  test("ends with a number or a message, whatever the expression", () => {
    const numbers = [
      "0",
      "1",
      "-1",
      "0.5",
      "7",
      "1e-400",
      "1e14",
      "1e400",
      "(1+1e-300)",
      "(1-1e-49)",
      "(1/3)",
      "pi",
    ];
    const names = [
      "sqrt",
      "cbrt",
      "exp",
      "ln",
      "log2",
      "sin",
      "tan",
      "asin",
      "acos",
      "atan",
      "factorial",
      "round",
    ];
    const { expression } = fc.letrec<{ expression: string }>((tie) => ({
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(...numbers),
        fc.tuple(fc.constantFrom(...names), tie("expression")).map(([name, x]) => `${name}(${x})`),
        fc
          .tuple(tie("expression"), fc.constantFrom(..."+-*/^%"), tie("expression"))
          .map((parts) => `(${parts.join("")})`),
      ),
    }));
    const outcome = (text: string) => {
      try {
        return evaluate(text);
      } catch (error) {
        return (error as Error).message;
      }
    };
    fc.assert(
      fc.property(expression, (text) => /^(about )?-?\d[\d.e+-]*$|^[A-Z].*\.$/.test(outcome(text))),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("calculate_date", () => {
  const call = async (input: object) => {
    const { conversation } = await openToolbox({ now: () => Date.parse("2027-03-13T17:30:00Z") });
    return conversation().call("calculate_date", input);
  };

  test.each([
    [{}, "Saturday, 2027-03-13 17:30:00 UTC+00:00"],
    [{ zone: "Asia/Tokyo" }, "Sunday, 2027-03-14 02:30:00 UTC+09:00"],
    [{ zone: "America/New_York", add: "P1D" }, "Sunday, 2027-03-14 12:30:00 UTC-04:00"],
    [{ date: "2028-03-31", add: "-P1M" }, "Tuesday, 2028-02-29"],
    [{ date: "2027-01-01", until: "2028-03-02" }, "426 days (1 year, 2 months, 1 day)"],
    [{ until: "2027-03-15" }, ": 2 days"],
  ])("%j gives %s", async (input, result) => expect(await call(input)).toContain(result));

  test.each([
    { date: "2027-02-30" },
    { zone: "Mars/Base" },
    { add: "3 days" },
    { add: "P999999999Y" },
  ])("%j is refused", (input) =>
    expect(call(input)).rejects.toThrow(/invalid|not supported|ISO duration|out of range/),
  );
});
