// Starts `ways lsp`, which does everything else.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("ways").get("path"), args: ["lsp"] };
  client = new LanguageClient("ways", "ways", server, { documentSelector: [{ language: "ways" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();
