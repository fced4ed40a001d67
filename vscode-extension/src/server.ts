import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient, type ClientCapabilities, type InitializeParams } from "vscode-languageclient/node";
import type { LowerRequest, LowerResult } from "./protocol";

class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    const capabilities: ClientCapabilities = params.capabilities;
    capabilities.experimental = { memrefPreview: true };
  }
}

/** The language server process. */
export class Server {
  private client: Client | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {}

  async restart(): Promise<void> {
    await this.stop();
    this.client = new Client("memref", "MLIR memref", this.commandLine(), {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "mlir" })),
    });
    await this.client.start();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.dispose();
    }
  }

  async lower(request: LowerRequest, token: vscode.CancellationToken): Promise<LowerResult> {
    if (!this.client) {
      throw new Error("the server is not running");
    }
    const params = { command: "memref.lower", arguments: [request] };
    return (await this.client.sendRequest(ExecuteCommandRequest.type, params, token)) as LowerResult;
  }

  /** The program settings are machine-scoped, so a workspace cannot choose what runs. */
  private commandLine(): { command: string; args: string[] } {
    const programs = vscode.workspace.getConfiguration("memref.programs");
    const args = ["serve", "--stdio"];
    for (const [setting, flag] of Object.entries({ mlirOpt: "mlir-opt", mlirTranslate: "mlir-translate", llc: "llc" })) {
      const path = programs.get<string>(setting);
      if (path) {
        args.push(`--${flag}=${path}`);
      }
    }
    const bundled = this.context.asAbsolutePath(`server/memref-lsp${process.platform === "win32" ? ".exe" : ""}`);
    return { command: programs.get<string>("server") || bundled, args };
  }
}
