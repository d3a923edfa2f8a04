// Discourse turns each decorator into two private fields and two calls, on every page of the forum.
// This Babel plugin applies `@tracked` to all fields of a class in one call instead.
const ID = "\0track-fields";

export const trackFieldsModule = {
  name: "track-fields",
  resolveId: (id) => (id === ID ? id : null),
  load: (id) =>
    id === ID
      ? `import { tracked } from "@glimmer/tracking";
        export default ({ prototype }, initializers) => {
          for (const [key, initializer] of Object.entries(initializers)) {
            Object.defineProperty(prototype, key, tracked(prototype, key, { initializer }));
          }
        };`
      : null,
};

export function compactTracked({ types, template }) {
  const isTracked = (member) => member.decorators?.[0]?.expression.name === "tracked";
  const initializerOf = ({ key, value }) =>
    types.objectMethod("method", key, [], types.blockStatement([types.returnStatement(value)]));

  function compact({ node }) {
    const fields = node.body.filter(isTracked);
    if (fields.length === 0) return;
    const initializers = types.objectExpression(fields.map(initializerOf));
    node.body = [
      types.staticBlock([template.statement.ast`trackFields(this, ${initializers});`]),
      ...node.body.filter((member) => !isTracked(member)),
    ];
  }

  return {
    manipulateOptions: (_, parser) => parser.plugins.push("decorators-legacy"),
    visitor: {
      Program: {
        exit(program) {
          program.traverse({ ClassBody: compact });
          const name = types.importDefaultSpecifier(types.identifier("trackFields"));
          program.node.body.unshift(types.importDeclaration([name], types.stringLiteral(ID)));
        },
      },
    },
  };
}
