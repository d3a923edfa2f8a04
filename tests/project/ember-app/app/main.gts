import Router from "@ember/routing/router";
import { createHost, Docent } from "discourse-docent";
import QuickChat from "discourse-docent/components/quick-chat";
import "discourse-docent/styles.css";
import Application from "ember-strict-application-resolver";

const docent = new Docent(createHost({ serverUrl: "/docent", memberId: 2 }));

class App extends Application {
  modules = {
    "./router": class extends Router {
      location = "none";
    },
    "./templates/application": <template>
      <QuickChat @docent={{docent}}>
        <:actions as |exchange|>You asked: {{exchange.question}}</:actions>
      </QuickChat>
    </template>,
  };
}

App.create();
