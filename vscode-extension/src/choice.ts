import type { LowerRequest, Target } from "./protocol";

/** What the user has picked for the preview. What is left out comes from the settings. */
export interface Choice {
  target?: Target;
  /** Each target keeps its form, so that a lens does not drop it. */
  forms?: Partial<Record<Target, string>>;
  chip?: string;
  engine?: string;
}

/** The setting that each pick stands in for, until that setting changes. */
export const settingOf = {
  target: "memref.preview.target",
  chip: "memref.amdgpu.chip",
  engine: "memref.preview.engine",
} as const;

export function merged(choice: Choice, change: Choice): Choice {
  return { ...choice, ...change, forms: { ...choice.forms, ...change.forms } };
}

export function requestFor({ target, forms, chip, engine }: Choice): Omit<LowerRequest, "uri"> {
  return { target: target ?? "auto", emit: target && forms?.[target], chip, engine };
}

/** Returns the picks that a request makes, and no key for those that it leaves open. */
export function choiceIn({ target, emit, chip, engine }: LowerRequest): Choice {
  const picked = target === "auto" ? undefined : target;
  return {
    target: picked,
    ...(picked && emit ? { forms: { [picked]: emit } } : {}),
    ...(chip ? { chip } : {}),
    ...(engine ? { engine } : {}),
  };
}
