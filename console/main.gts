import { renderComponent } from "@ember/renderer";
import App from "./app.gts";
import { Admin } from "./state/admin";
import { arrive } from "./state/sign-in";
import { language } from "./texts";

document.documentElement.lang = language;

const answer = arrive();
if (answer)
  renderComponent(App, { into: document.body, owner: {}, args: { admin: new Admin(answer) } });
