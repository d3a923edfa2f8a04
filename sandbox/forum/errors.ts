/** Ends a request with one of Discourse's error replies. The wording is the sandbox's own. */
export class ForumError extends Error {
  constructor(
    readonly status: number,
    readonly body: Record<string, unknown> & { errors?: string[] },
    readonly headers: Record<string, string> = {},
  ) {
    super(body.errors?.join(" ") ?? `Status ${status}`);
  }

  toResponse(): Response {
    return Response.json(this.body, { status: this.status, headers: this.headers });
  }
}

export function badRequest(message: string): ForumError {
  return new ForumError(400, { errors: [message] });
}

export function invalidParameter(name: string): ForumError {
  const errors = [`This parameter is not valid: ${name}`];
  return new ForumError(400, { errors, error_type: "invalid_parameters" });
}

export function forbidden(message = "You do not have access to that."): ForumError {
  return new ForumError(403, { errors: [message], error_type: "invalid_access" });
}

export function notSignedIn(): ForumError {
  return new ForumError(403, { errors: ["Sign in first."], error_type: "not_logged_in" });
}

export function notFound(): ForumError {
  return new ForumError(404, { errors: ["There is nothing here."], error_type: "not_found" });
}

export function invalid(...errors: string[]): ForumError {
  return new ForumError(422, { errors });
}

export function rateLimited(seconds: number, code?: string): ForumError {
  return new ForumError(
    429,
    {
      errors: [`Too many requests. Try again in ${seconds} seconds.`],
      error_type: "rate_limit",
      extras: { wait_seconds: seconds, time_left: `${seconds} seconds` },
    },
    { "Retry-After": String(seconds), ...(code && { "Discourse-Rate-Limit-Error-Code": code }) },
  );
}

export function found<T>(record: T | null | undefined): T {
  if (record === undefined || record === null) throw notFound();
  return record;
}

export function ensure(allowed: boolean): void {
  if (!allowed) throw forbidden();
}
