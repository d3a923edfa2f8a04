import { prepare, targets } from "../prepare.mjs";

// npm hands --global on to its build of a git URL, and the two installs overwrite each other.
if (process.env.npm_config_global === "true" && process.env._PACOTE_NO_PREPARE_) {
  console.error('From a git URL, use: npm install --global "./$(npm pack --silent URL)"');
  process.exit(1);
}

prepare(Object.keys(targets));
