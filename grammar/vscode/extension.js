// Starts `ways lsp`, which does everything else.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

function start() {
  const server = { command: workspace.getConfiguration("ways").get("path"), args: ["lsp"] };
  const documentSelector = ["ways", "markdown", "quarto"].map((language) => ({ language }));
  client = new LanguageClient("ways", "ways", server, { documentSelector });
  return client.start();
}

exports.activate = async (context) => {
  if (workspace.isTrusted) {
    await start();
  } else {
    context.subscriptions.push(workspace.onDidGrantWorkspaceTrust(start));
  }
};

exports.deactivate = () => client?.stop();
