import * as vscode from "vscode";
import { inform, warn, withProgress } from "./notify";
import { messageOf, type Place, type ToolResult } from "./protocol";
import type { Server } from "./server";

/** Whether the user trusts each build folder that has been offered. No workspace can write to where it is kept. */
type Answers = Record<string, boolean>;
const answersKey = "buildFolders";

/** Runs the user's own tools on a document. Call it only for something that the user has asked for. */
export class Tools {
  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
    private readonly output: vscode.OutputChannel,
  ) {}

  /** Returns nothing if there is no verdict, and has then said why. */
  async run<Result extends ToolResult>(title: string, command: string, place: Place): Promise<Result | undefined> {
    if (!vscode.workspace.isTrusted) {
      warn("The programs of a RUN line run only in a trusted workspace.");
      return undefined;
    }
    const toolDirs = Object.keys(this.answers).filter((folder) => this.answers[folder]);
    const argument = { ...place, toolDirs, quiet: true };
    const result = await withProgress(title, (token) => this.server.execute<Result>(command, argument, token));
    if (result?.offer && (await this.askToTrust(result.offer))) {
      return this.run(title, command, place);
    }
    for (const line of result?.commands ?? []) {
      this.output.appendLine(`$ ${line}`);
    }
    for (const failure of result?.failures ?? []) {
      this.output.appendLine(`line ${String(failure.range.start.line + 1)}: ${messageOf(failure)}`);
    }
    if (result?.notRun) {
      warn(`Not run: ${result.notRun}`);
      return undefined;
    }
    return result;
  }

  async test(place: Place): Promise<void> {
    const result = await this.run("Running the test", "memref.test", place);
    if (result && !(await this.showFailure(place, result))) {
      inform(`The test passes: ${result.commands.join("; ")}`);
    }
  }

  async writeChecks(place: Place): Promise<void> {
    const result = await this.run("Writing CHECK lines", "memref.writeChecks", place);
    if (result) {
      await this.showFailure(place, result);
    }
  }

  async forget(): Promise<void> {
    await this.memory.update(answersKey, {});
  }

  private get answers(): Answers {
    return this.memory.get<Answers>(answersKey, {});
  }

  /** Asks once for each folder. Closing the question is no answer. */
  private async askToTrust(folder: string): Promise<boolean> {
    if (folder in this.answers) {
      return false;
    }
    const detail = `${folder}\n\nThe answer is kept until you run “memref: Forget Answers About Build Folders”.`;
    const question = "Run the programs in this project's build folder?";
    const answer = await vscode.window.showWarningMessage(question, { modal: true, detail }, "Run Them", "Never");
    if (answer) {
      await this.memory.update(answersKey, { ...this.answers, [folder]: answer === "Run Them" });
    }
    return answer === "Run Them";
  }

  /** Goes to the first failure, and returns whether there is one. */
  private async showFailure({ uri }: Place, { failures: [failure], commands }: ToolResult): Promise<boolean> {
    if (failure) {
      const { line, character } = failure.range.start;
      const selection = new vscode.Range(line, character, line, character);
      await vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection });
      warn(`Line ${String(line + 1)} fails: ${messageOf(failure)}. The command: ${commands.at(-1) ?? ""}`);
    }
    return failure !== undefined;
  }
}
