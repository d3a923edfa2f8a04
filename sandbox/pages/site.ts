import { createHost, Docent } from "../../addon/index";
import { get, post, type Category, type User } from "./forum-api";
import { Router } from "./router";
import type { SandboxInfo } from "./sandbox-info";
import { locale } from "./texts";

const ACCOUNT_KEY = "sandbox-account";

export interface Site extends SandboxInfo {
  user: User & { admin: boolean };
  categories: Category[];
  router: Router;
  docent: Docent;
}

export function switchAccount(username: string): void {
  localStorage.setItem(ACCOUNT_KEY, username);
  location.reload();
}

export async function openSite(): Promise<Site> {
  const info = await get<SandboxInfo>("/sandbox.json");
  const login = localStorage.getItem(ACCOUNT_KEY) ?? info.accounts[0]?.username;
  const { user } = await post<Pick<Site, "user">>("/session.json", {
    login,
    password: info.password,
  });
  const { categories } = await get<{ categories: Category[] }>("/site.json");
  const router = new Router();
  const host = createHost({
    serverUrl: `${location.origin}/docent`,
    memberId: user.id,
    locale,
    navigate: router.navigate,
    currentTopicId: () => (router.page.name === "topic" ? router.page.topicId : undefined),
  });
  return { ...info, user, categories, router, docent: new Docent(host) };
}
