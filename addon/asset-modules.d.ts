declare module "*.yml" {
  const file: import("./standalone/translator").Texts;
  export default file;
}

declare module "*.scss";
