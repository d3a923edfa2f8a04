import compile from "watr/compile";

function sumOfLanes(local: string): string {
  const lanes = [0, 1, 2, 3].map((lane) => `(i32x4.extract_lane ${lane} (local.get ${local}))`);
  return lanes.reduce((sum, lane) => `(i32.add ${sum} ${lane})`);
}

/** The two inner loops of a vector search. JavaScript has no SIMD, and takes ten times as long. */
const SOURCE = `(module
  (memory (export "memory") 1)

  ;; Of the codes from $at up to $end, each of $length bytes, the one that differs least from that
  ;; at address 0. Gives the number of differing bits in the high half, and its index in the low.
  (func (export "nearestCode")
    (param $at i32) (param $end i32) (param $length i32) (result i32)
    (local $least i32) (local $index i32) (local $i i32) (local $counts v128) (local $score i32)
    (local.set $least (i32.const 0x7fffffff))
    (loop $codes
      (local.set $counts (v128.const i32x4 0 0 0 0))
      (local.set $i (i32.const 0))
      (loop $bytes
        (local.set $counts (i16x8.add (local.get $counts)
          (i16x8.extadd_pairwise_i8x16_u (i8x16.popcnt (v128.xor
            (v128.load (local.get $i))
            (v128.load (i32.add (local.get $at) (local.get $i))))))))
        (br_if $bytes (i32.lt_u
          (local.tee $i (i32.add (local.get $i) (i32.const 16))) (local.get $length))))
      (local.set $counts (i32x4.extadd_pairwise_i16x8_u (local.get $counts)))
      (local.set $score (i32.or (local.get $index) (i32.shl
        ${sumOfLanes("$counts")}
        (i32.const 16))))
      (local.set $least (select (local.get $score) (local.get $least)
        (i32.lt_u (local.get $score) (local.get $least))))
      (local.set $index (i32.add (local.get $index) (i32.const 1)))
      (br_if $codes (i32.lt_u
        (local.tee $at (i32.add (local.get $at) (local.get $length))) (local.get $end))))
    (local.get $least))

  ;; The dot product of the 16-bit numbers at address 0 with the bytes from $at up to $end,
  ;; over the length of the latter.
  (func (export "projection") (param $at i32) (param $end i32) (result f64)
    (local $query i32) (local $values v128) (local $products v128) (local $squares v128)
    (loop $eights
      (local.set $values (v128.load8x8_s (local.get $at)))
      (local.set $products (i32x4.add (local.get $products)
        (i32x4.dot_i16x8_s (local.get $values) (v128.load (local.get $query)))))
      (local.set $squares (i32x4.add (local.get $squares)
        (i32x4.dot_i16x8_s (local.get $values) (local.get $values))))
      (local.set $query (i32.add (local.get $query) (i32.const 16)))
      (br_if $eights (i32.lt_u
        (local.tee $at (i32.add (local.get $at) (i32.const 8))) (local.get $end))))
    (f64.div
      (f64.convert_i32_s ${sumOfLanes("$products")})
      (f64.sqrt (f64.convert_i32_s ${sumOfLanes("$squares")})))))`;

const PAGE_BYTES = 65_536;

export interface Kernels {
  nearestCode: (at: number, end: number, length: number) => number;
  projection: (at: number, end: number) => number;
  /** Their memory, grown to at least this size. Growing empties any earlier view of it. */
  bytes(size: number): Uint8Array;
}

let compiled: WebAssembly.Module | undefined;

/** Each set has a memory of its own. */
export function createKernels(): Kernels {
  compiled ??= new WebAssembly.Module(new Uint8Array(compile(SOURCE)));
  const { exports } = new WebAssembly.Instance(compiled);
  const memory = exports["memory"] as WebAssembly.Memory;
  let view = new Uint8Array(memory.buffer);
  return {
    nearestCode: exports["nearestCode"] as Kernels["nearestCode"],
    projection: exports["projection"] as Kernels["projection"],
    bytes(size) {
      if (size > view.length) {
        // Pages cost nothing until they are written to, but each growth does.
        memory.grow(Math.ceil((size * 1.25 - view.length) / PAGE_BYTES));
        view = new Uint8Array(memory.buffer);
      }
      return view;
    },
  };
}
