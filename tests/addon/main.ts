import EmberRouter from "@ember/routing/router";
import { setApplication } from "@ember/test-helpers";
import { start } from "ember-qunit";
import StrictApplication from "ember-strict-application-resolver";
import * as QUnit from "qunit";
import { setup as setUpDomAssertions } from "qunit-dom";
import "../../assets/docent.scss";

import.meta.glob("./*-test.{ts,gts}", { eager: true });

class TestApp extends StrictApplication {
  modules = { "./router": class extends EmberRouter {} };
}

const results = [];
QUnit.on("testEnd", ({ fullName, status, errors }) => {
  const failures = errors.map(({ message, actual, expected }) => ({ message, actual, expected }));
  results.push({ name: fullName.join(" > "), status, failures });
});
QUnit.on("runEnd", ({ status }) => (globalThis.testRun = { status, results }));
QUnit.config.testTimeout = 90_000;

setApplication(TestApp.create({ autoboot: false, rootElement: "#ember-testing" }));
setUpDomAssertions(QUnit.assert);
start({ setupTestContainer: false });
