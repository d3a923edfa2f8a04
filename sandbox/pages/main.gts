import { renderComponent } from "@ember/renderer";
import App from "./components/app.gts";
import { openSite } from "./site";
import { language, t } from "./texts";

document.documentElement.lang = language;
document.title = t("title");

const site = await openSite();
renderComponent(App, { into: document.body, owner: {}, args: { site } });
