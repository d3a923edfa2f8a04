import { CONSTANTS, operate, textOf, type Value, valueOf } from "./arithmetic";

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,6})?|[a-z]\w*|\*\*|\S/g;
const STARTS_OPERAND = /^[\w.(]/;
/** Each takes up to a few milliseconds of the thread that streams everyone's answers. */
const COSTLY = /^(?:\^|[a-z]\w+)$/;
const MOST_COSTLY = 20;
const SPELLINGS = new Map(Object.entries({ "×": "*", "÷": "/", "−": "-", "**": "^", π: "pi" }));

/** Evaluates as it parses. From loose to tight: + -, then * / %, a sign, ^, and ! or a percentage. */
export function evaluate(expression: string): string {
  const written = expression.toLowerCase().match(TOKEN) ?? [];
  const tokens = written.map((token) => SPELLINGS.get(token) ?? token);
  if (tokens.filter((token) => COSTLY.test(token)).length > MOST_COSTLY) {
    throw new Error(`Use at most ${MOST_COSTLY} powers and functions at a time.`);
  }
  const take = (...wanted: string[]): string | undefined =>
    wanted.includes(tokens[0] ?? "") ? tokens.shift() : undefined;
  const unexpected = (token = "end"): Error => new Error(`Unexpected ${token} in the expression.`);

  function sum(): Value {
    let value = product();
    for (let sign; (sign = take("+", "-"));) value = operate(sign, [value, product()]);
    return value;
  }

  function product(): Value {
    let value = signed();
    for (let sign; (sign = take("*", "/", "%"));) {
      value = operate(sign === "%" ? "mod" : sign, [value, signed()]);
    }
    return value;
  }

  function signed(): Value {
    const sign = take("+", "-");
    if (sign) return operate(sign, [valueOf(0), signed()]);
    let value = operand();
    if (take("!")) value = operate("factorial", [value]);
    if (!STARTS_OPERAND.test(tokens[1] ?? "") && take("%"))
      value = operate("/", [value, valueOf(100)]);
    return take("^") ? operate("pow", [value, signed()]) : value;
  }

  function closed<T>(inside: T): T {
    if (!take(")")) throw unexpected(tokens[0]);
    return inside;
  }

  function operand(): Value {
    const token = tokens.shift();
    if (token === "(") return closed(sum());
    if (token && /^\.?\d/.test(token)) return valueOf(token);
    if (token && /^[a-z]/.test(token) && take("(")) {
      const operands = [sum()];
      while (take(",")) operands.push(sum());
      return operate(token, closed(operands));
    }
    const constant = CONSTANTS.get(token ?? "");
    if (!constant) throw unexpected(token);
    return constant;
  }

  const value = sum();
  if (tokens.length > 0) throw unexpected(tokens[0]);
  return textOf(value);
}
