import { modifier } from "ember-modifier";

/** Has the app's router ask `mayLeave` before each change of page. Returns the way to stop. */
export type LeaveGuard = (mayLeave: () => boolean) => () => void;

/** While there are unsaved changes, asks before the page is left, reloaded or closed. */
export default modifier(
  (_: Element, [isUnsaved, question, guard]: [boolean, string, LeaveGuard | undefined]) => {
    if (!isUnsaved) return undefined;
    const warn = (event: Event): void => event.preventDefault();
    const release = guard?.(() => confirm(question));
    addEventListener("beforeunload", warn);
    return () => {
      release?.();
      removeEventListener("beforeunload", warn);
    };
  },
);
