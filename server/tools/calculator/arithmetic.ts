import { Decimal } from "decimal.js";

// Every value is kept between 1e-400 and 1e400, which bounds the time of each step.
const LARGEST_EXPONENT = 400;
/** Digits past this many may be left over from rounding, as in 1/3*3. */
const SOUND_DIGITS = 900;
const SHOWN_DIGITS = 30;

const Fine = Decimal.clone({ precision: 1000, toExpNeg: -30, toExpPos: LARGEST_EXPONENT + 1 });
const Rough = Decimal.clone({ precision: 50 });

export interface Value {
  number: Decimal;
  /** It came through a function that is computed to 50 digits only. */
  rough: boolean;
}

interface Operation {
  /** The number of operands. Any number, when left out. */
  takes?: number[];
  rough?: (...operands: Decimal[]) => boolean;
  apply(...operands: [Decimal, Decimal, ...Decimal[]]): Decimal;
}

const sound = (x: Decimal): Decimal => x.toSignificantDigits(SOUND_DIGITS);
const unary = (apply: (x: Decimal) => Decimal): Operation => ({ takes: [1], apply });
const binary = (apply: (x: Decimal, y: Decimal) => Decimal): Operation => ({ takes: [2], apply });
const roughly = (apply: (x: Decimal) => Decimal): Operation => ({
  ...unary((x) => apply(new Rough(x).toSignificantDigits(60))),
  rough: () => true,
});

function add(x: Decimal, y: Decimal): Decimal {
  const sum = x.plus(y);
  return sum.e < Math.max(x.e, y.e) - SOUND_DIGITS ? new Fine(0) : sum;
}

const isWhole = (x: Decimal): boolean => sound(x).isInteger() && x.abs().lt(1e15);

function power(x: Decimal, y: Decimal): Decimal {
  const result = isWhole(y) ? x.pow(sound(y)) : new Rough(x).toSD(60).pow(y.toSD(60));
  if (result.isZero() && !x.isZero()) throw new Error("The result is too small.");
  return result;
}

function factorial(x: Decimal): Decimal {
  if (!isWhole(x) || x.lt(0) || x.gt(200))
    throw new Error("A factorial takes a whole number from 0 to 200.");
  let product = 1n;
  for (let factor = BigInt(x.toFixed(0)); factor > 1n; factor--) product *= factor;
  return new Fine(product);
}

/** A multiple of pi is never given exactly, so a result close to zero is zero. */
const periodic = (apply: (x: Decimal) => Decimal): Operation =>
  roughly((x) => {
    if (x.abs().gt(1e9)) throw new Error("The angle is too large.");
    return x.abs().lt(1) ? apply(x) : apply(x).toDecimalPlaces(40);
  });
const sin = periodic((x) => x.sin());
const cos = periodic((x) => x.cos());
const sum = (...all: Decimal[]): Decimal => all.reduce(add);

const OPERATIONS = new Map<string, Operation>(
  Object.entries({
    "+": binary(add),
    "-": binary((x, y) => add(x, y.neg())),
    "*": binary((x, y) => x.times(y)),
    "/": binary((x, y) => x.div(y)),
    mod: binary((x, y) => add(x, y.times(sound(x.div(y)).floor()).neg())),
    pow: { ...binary(power), rough: (_x, y) => !isWhole(y) },
    factorial: unary(factorial),
    abs: unary((x) => x.abs()),
    floor: unary((x) => sound(x).floor()),
    ceil: unary((x) => sound(x).ceil()),
    round: {
      takes: [1, 2],
      apply: (x, places = new Fine(0)) =>
        sound(x).toNearest(valueOf(power(new Fine(10), places.neg())).number),
    },
    min: { apply: (...all) => Fine.min(...all) },
    max: { apply: (...all) => Fine.max(...all) },
    sum: { apply: sum },
    mean: { apply: (...all) => sum(...all).div(all.length) },
    sqrt: unary((x) => x.sqrt()),
    cbrt: roughly((x) => x.cbrt()),
    exp: roughly((x) => power(Rough.exp(1), x)),
    ln: roughly((x) => x.ln()),
    log10: roughly((x) => x.log(10)),
    log2: roughly((x) => x.log(2)),
    sin,
    cos,
    tan: roughly((x) => sin.apply(x, x).div(cos.apply(x, x))),
    asin: roughly((x) => x.asin()),
    acos: roughly((x) => x.acos()),
    atan: roughly((x) => x.atan()),
  } satisfies Record<string, Operation>),
);

export const CONSTANTS = new Map<string, Value>([
  ["pi", { number: new Fine(Rough.acos(-1)), rough: true }],
  ["e", { number: new Fine(Rough.exp(1)), rough: true }],
]);

export function valueOf(digits: Decimal.Value, rough = false): Value {
  const number = new Fine(digits);
  if (!number.isFinite()) throw new Error("The result is undefined or too large.");
  if (Math.abs(number.e) > LARGEST_EXPONENT) {
    throw new Error(`Numbers must lie between 1e-${LARGEST_EXPONENT} and 1e${LARGEST_EXPONENT}.`);
  }
  return { number, rough };
}

export function operate(name: string, operands: Value[]): Value {
  const operation = OPERATIONS.get(name);
  if (!operation) {
    const names = [...OPERATIONS.keys()].filter((known) => /\w/.test(known));
    throw new Error(`There is no function ${name}. Use ${names.join(", ")}.`);
  }
  if (operation.takes?.includes(operands.length) === false) {
    throw new Error(`${name} takes ${operation.takes.join(" or ")} operands.`);
  }
  const numbers = operands.map(({ number }) => number) as [Decimal, Decimal];
  const rough =
    operands.some((operand) => operand.rough) || (operation.rough?.(...numbers) ?? false);
  const result = operation.apply(...numbers);
  // Without its last few digits, floor(log10(1000)) is 3.
  return valueOf(rough ? result.toSignificantDigits(45) : result, rough);
}

export function textOf({ number, rough }: Value): string {
  const exact = sound(number);
  if (!rough && exact.sd() <= LARGEST_EXPONENT + 1) return exact.toString();
  const near = number.toSignificantDigits(SHOWN_DIGITS);
  return `about ${near.e < SHOWN_DIGITS ? near.toString() : near.toExponential()}`;
}
