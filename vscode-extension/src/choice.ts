import * as vscode from "vscode";
import { chips, engines, targets, type LowerRequest, type Target } from "./protocol";

/** What the preview shows. */
export type Choice = Omit<LowerRequest, "uri" | "range">;

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("memref");
}

export function defaultChoice(): Choice {
  return { target: settings().get("preview.target", "auto") };
}

/** Describes a choice, given the target that the server took for "auto". */
export function describe(choice: Choice, taken?: Target): string {
  const target = choice.target === "auto" ? taken : choice.target;
  if (!target) {
    return "Lowering";
  }
  const { title, forms } = targets[target];
  const chip = target === "amdgpu" ? (choice.chip ?? settings().get<string>("amdgpu.chip")) : undefined;
  const engine = choice.engine ?? settings().get<string>("preview.engine");
  return [title, choice.emit ?? Object.keys(forms)[0], chip, engine].filter(Boolean).join(" · ");
}

type Item = vscode.QuickPickItem & { change?: Partial<Choice> };

/** Lets the user change one thing about a choice. */
export async function pick(choice: Choice): Promise<Choice | undefined> {
  const heading = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const items: Item[] = [
    heading("Target and form"),
    { label: "Automatic", description: "from the code", change: { target: "auto", emit: undefined } },
    ...Object.entries(targets).flatMap(([target, { title, forms }]) =>
      Object.entries(forms).map(([emit, description]) => ({
        label: `${title} ${emit}`,
        description,
        change: { target: target as Target, emit },
      })),
    ),
    heading("Chip"),
    ...chips.map((chip): Item => ({
      label: chip,
      change: { chip, target: "amdgpu", emit: choice.target === "amdgpu" ? choice.emit : undefined },
    })),
    heading("Engine"),
    ...Object.entries(engines).map(([engine, description]) => ({ label: engine, description, change: { engine } })),
  ];
  const picked = await vscode.window.showQuickPick(items, { placeHolder: describe(choice) });
  return picked && { ...choice, ...picked.change };
}
