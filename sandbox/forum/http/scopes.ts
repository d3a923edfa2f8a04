/** The requests that each granular scope opens, as method and path. */
export const scopeRoutes: Record<string, RegExp> = {
  "global:read": /^GET /,
  "topics:write": /^POST \/posts$/,
  "topics:update": /^PUT \/t\/([^/]+\/)?\d+(\/status)?$/,
  "topics:delete": /^DELETE \/t\/\d+$/,
  "topics:read": /^GET \/t\//,
  "topics:read_lists": /^GET \/(latest$|c\/(?!\d+\/show$))/,
  "posts:edit": /^PUT \/posts\/\d+$/,
  "posts:delete": /^DELETE \/posts\/\d+$/,
  "posts:list": /^GET \/(private-)?posts$/,
  "categories:list": /^GET \/categories$/,
  "categories:show": /^GET \/c\/\d+\/show$/,
  "uploads:create": /^POST \/uploads$/,
  "users:show": /^GET \/u\/[^/]+$/,
  "users:update": /^PUT \/u\/[^/]+(\/preferences\/avatar\/pick)?$/,
  "users:list": /^GET \/admin\/users(\/list.*)?$/,
  "badges:list_user_badges": /^GET \/user-badges\//,
  "badges:assign_badge_to_user": /^POST \/user_badges$/,
  "groups:manage_groups": /^\w+ \/groups\/[^/]+\/members$/,
  "groups:administer_groups": /^\w+ (\/admin)?\/groups(\/[^/]+)?$/,
  "chat:create_message": /^POST \/chat\/\d+$/,
};

export function scopesAllow(scopes: string[], method: string, path: string): boolean {
  if (scopes.length === 0 || path === "/session/scopes") return true;
  return scopes.some((scope) => scopeRoutes[scope]?.test(`${method} ${path}`));
}
