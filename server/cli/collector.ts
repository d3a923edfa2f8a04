import { getHeapStatistics, setFlagsFromString } from "node:v8";

/** About 400 answers in progress. */
const LARGE_HEAP_BYTES = 100e6;
const CHECK_MS = 1000;

/** Tunes the garbage collector for many streams on few cores. Call it before the server loads. */
export function tuneCollector(): void {
  // Where memory is plentiful, V8 lets garbage grow to three times what is in use.
  setFlagsFromString("--heap-growing-percent=55");
  // From Node 24, what follows would cost time and memory.
  if (parseInt(process.versions.node) > 22) return;
  // Four marking threads would take the cores from the one that streams.
  setFlagsFromString("--no-concurrent-marking");
  const checking = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP_BYTES) return;
    // This spreads a major collection thinly. It also makes an idle heap slow to shrink, so it waits.
    setFlagsFromString("--no-incremental-marking-task");
    clearInterval(checking);
  }, CHECK_MS).unref();
}
