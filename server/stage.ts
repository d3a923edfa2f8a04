/**
 * Gives a way to put off one kind of work until the event loop's turn ends. A step that is done for
 * many streams in a row can find its code in the processor's cache.
 */
export function stage(): (work: () => void) => void {
  const due: (() => void)[] = [];
  function run(): void {
    for (const work of due.splice(0)) work();
  }
  return (work) => {
    if (due.push(work) === 1) setImmediate(run);
  };
}
