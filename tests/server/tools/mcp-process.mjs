import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

serveStdio(() => {
  const server = new McpServer({ name: "process", version: "1.0.0" });
  server.registerTool("variables", {}, () => ({
    content: [{ type: "text", text: Object.keys(process.env).join(" ") }],
  }));
  return server;
});
