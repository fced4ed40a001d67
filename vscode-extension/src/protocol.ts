import type { Diagnostic, Position, Range } from "vscode-languageclient";

export type { Position, Range };

export type Target = "llvm" | "spirv" | "amdgpu";

/** What the server needs to find a function again after edits. */
export interface SymbolId {
  name: string;
}

/** The argument of the server's `memref.lower` command. What is left out comes from the settings. */
export interface LowerRequest {
  uri: string;
  target: Target | "auto";
  emit?: string;
  chip?: string;
  engine?: string;
  range?: Range;
  symbol?: SymbolId;
  cursor?: Position;
}

export interface LowerResult {
  text: string;
  language: string;
  sourceMap: { line: number; range: Range; op?: Range }[];
  notes: Diagnostic[];
  broken: boolean;
  empty?: string;
  target: Target;
  emit: string;
  chip?: string;
  chipFrom?: "user" | "file" | "project" | "default";
  engine: string;
  part: string;
  range: Range;
  symbol?: SymbolId;
}

/** The forms of each target that are text, the default first. */
export const targets: Record<Target, { title: string; forms: Record<string, string> }> = {
  llvm: { title: "LLVM", forms: { ir: "LLVM IR", mlir: "LLVM dialect" } },
  spirv: { title: "SPIR-V", forms: { asm: "assembly", mlir: "SPIR-V dialect" } },
  amdgpu: {
    title: "AMDGPU",
    forms: { access: "each memory instruction", ir: "LLVM IR", isa: "assembly from your llc" },
  },
};

export const chips = [
  ...["gfx908", "gfx90a", "gfx942", "gfx950"],
  ...["gfx1030", "gfx1100", "gfx1101", "gfx1151", "gfx1200", "gfx1201", "gfx1250"],
];

export const engines = { native: "built in", upstream: "your mlir-opt and mlir-translate" };

/** The argument of the commands that run the user's tools, and of those for a dump. */
export interface Place {
  uri: string;
  line: number;
  pipeline?: string;
}

export interface ToolResult {
  commands: string[];
  failures: Diagnostic[];
  notRun?: string;
  /** A folder of the project's build that has the missing program. */
  offer?: string;
}

/** The module after a pass. */
export interface Step {
  pass: string;
  options?: string;
  changed: boolean;
  text: string;
  /** The line of the source that each op comes from. */
  origins: { line: number; source: number }[];
  warning?: string;
}

export interface PassesResult extends ToolResult {
  input: Step;
  steps: Step[];
  failed?: string;
}

export interface DumpDiff {
  title: string;
  before: string;
  after: string;
}

/** The argument of `memref.run`. Without a symbol, the function is the one around the range. */
export interface RunRequest {
  uri: string;
  symbol?: SymbolId;
  range?: Range;
  args?: string[];
}

export interface RunResult {
  /** The output, and then the fault or the notes. */
  text: string;
}

export function messageOf({ message }: Diagnostic): string {
  return typeof message === "string" ? message : message.value;
}
