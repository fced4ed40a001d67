import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ErrorCodes,
  ExecuteCommandRequest,
  LanguageClient,
  ResponseError,
  State,
  type ClientCapabilities,
  type InitializeParams,
  type Middleware,
} from "vscode-languageclient/node";

class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    const capabilities: ClientCapabilities = params.capabilities;
    capabilities.experimental = { memrefPreview: true, memrefTools: true };
  }
}

const middleware: Middleware = {
  // A large file has tokens only by range. VS Code asks for those after a failure, but not after an empty answer.
  async provideDocumentSemanticTokens(document, token, next) {
    const tokens = await next(document, token);
    if (!tokens) {
      throw new vscode.CancellationError();
    }
    return tokens;
  },
};

/** How long, in milliseconds, a restart waits for a start that is under way. */
const startTime = 3000;

const stopped = "the server has stopped; run the command “memref: Restart Server”";
const lostConnection: number[] = [
  ErrorCodes.PendingResponseRejected,
  ErrorCodes.ConnectionInactive,
  ErrorCodes.MessageWriteError,
];

interface CommandLine {
  command: string;
  args: string[];
}

const flagOfSetting = { mlirOpt: "mlir-opt", mlirTranslate: "mlir-translate", llc: "llc", spirvDis: "spirv-dis" };

/** The language server process. */
export class Server implements vscode.Disposable {
  private client: Client | undefined;
  private startedWith: CommandLine | undefined;
  private started: Promise<unknown> = Promise.resolve();
  /** Stops and starts run one after another, so that none loses hold of a process. */
  private queue = Promise.resolve();
  private readonly output = vscode.window.createOutputChannel("MLIR memref", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the server has started or stopped. */
  readonly onDidChange = this.changed.event;

  constructor(private readonly context: vscode.ExtensionContext) {}

  restart(): Promise<void> {
    this.queue = this.stop().then(() => {
      this.start();
    });
    return this.queue;
  }

  stop(): Promise<void> {
    this.queue = this.queue.then(async () => {
      await Promise.race([this.started, sleep(startTime, undefined, { ref: false })]);
      // Disposing of a client that does not run fails, but still ends its process.
      await this.client?.dispose().catch(() => undefined);
    });
    return this.queue;
  }

  /** A workspace may change a machine's setting in its own file, which has no effect. */
  async restartIfFlagsDiffer(): Promise<void> {
    if (!isDeepStrictEqual(this.commandLine(), this.startedWith)) {
      await this.restart();
    }
  }

  /** Runs one of the server's commands. */
  async execute<Result>(command: string, argument: object, token?: vscode.CancellationToken): Promise<Result> {
    await this.queue;
    const { client } = this;
    if (!client || client.state === State.Stopped || client.state === State.StartFailed) {
      throw new Error(stopped);
    }
    try {
      // Left to ask for the settings itself, the server might still have the old ones.
      const settings = { memref: vscode.workspace.getConfiguration().get<unknown>("memref") };
      await client.sendNotification(DidChangeConfigurationNotification.type, { settings });
      return (await client.sendRequest(
        ExecuteCommandRequest.type,
        { command, arguments: [argument] },
        token,
      )) as Result;
    } catch (error) {
      throw error instanceof ResponseError && !lostConnection.includes(error.code) ? error : new Error(stopped);
    }
  }

  dispose(): void {
    this.changed.dispose();
    this.output.dispose();
  }

  private start(): void {
    const options = { documentSelector: [{ language: "mlir" }], middleware, outputChannel: this.output };
    this.startedWith = this.commandLine();
    this.client = new Client("memref", "MLIR memref", this.startedWith, options);
    this.client.onDidChangeState(() => {
      this.changed.fire();
    });
    this.started = this.client.start().catch(() => undefined); // the client tells the user itself
  }

  /** The program settings are machine-scoped, so a workspace cannot choose what runs. */
  private commandLine(): CommandLine {
    const programs = vscode.workspace.getConfiguration("memref.programs");
    const args = ["serve", "--stdio"];
    for (const [setting, flag] of Object.entries(flagOfSetting)) {
      const path = programs.get<string>(setting);
      if (path) {
        args.push(`--${flag}=${path}`);
      }
    }
    for (const folder of programs.get<string[]>("folders") ?? []) {
      args.push(`--tool-dir=${folder}`);
    }
    const pipelines = vscode.workspace.getConfiguration("memref.upstream").get<Record<string, string>>("pipelines");
    for (const [target, passes] of Object.entries(pipelines ?? {})) {
      args.push(`--pipeline=${target}=${passes}`);
    }
    const bundled = this.context.asAbsolutePath(`server/memref-lsp${process.platform === "win32" ? ".exe" : ""}`);
    return { command: programs.get<string>("server") || bundled, args };
  }
}
