// Small functions for templates.

export const is = (a: unknown, b: unknown): boolean => a === b;

/** For `aria-current`, which must be absent rather than false. */
export const current = (a: unknown, b: unknown): "page" | undefined =>
  a === b ? "page" : undefined;

/** The address of a console page. */
export function to(...parts: (string | number)[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export const typed = ({ target }: Event): string => (target as HTMLInputElement).value;

export function submit(action: () => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    action();
  };
}

export function namesIn(text: string): string[] {
  return text.split(/[,，、;\n]/).flatMap((name) => name.trim().replace(/^@/, "") || []);
}
