import * as vscode from "vscode";
import type { Choice } from "./choice";
import { chips, engines, targets, type Target } from "./protocol";

type Item = vscode.QuickPickItem & { change?: Choice };

/** Lets the user change one thing about the preview, and returns the change. */
export async function pick(current: string): Promise<Choice | undefined> {
  const heading = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const items: Item[] = [
    heading("Target and form"),
    { label: "Automatic", description: "from the setting, or else the code", change: { target: undefined } },
    ...Object.entries(targets).flatMap(([target, { title, forms }]) =>
      Object.entries(forms).map(([emit, description]) => ({
        label: `${title} ${emit}`,
        description,
        change: { target: target as Target, forms: { [target]: emit } },
      })),
    ),
    heading("Chip"),
    ...chips.map((chip): Item => ({ label: chip, change: { chip, target: "amdgpu" } })),
    heading("Engine"),
    ...Object.entries(engines).map(([engine, description]) => ({ label: engine, description, change: { engine } })),
  ];
  const picked = await vscode.window.showQuickPick(items, { placeHolder: current });
  return picked?.change;
}
