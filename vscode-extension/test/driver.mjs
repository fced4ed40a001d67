import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Does in VS Code what a user would. MEMREF_SCREENSHOTS names a folder for pictures of the steps. */
export class Driver {
  constructor(page, home, configure) {
    Object.assign(this, { page, home, configure, keyboard: page.keyboard });
    this.source = page.locator(".editor-group-container").first();
    this.preview = page.locator(".editor-group-container", { has: page.locator(".tab", { hasText: "Lowering" }) });
    this.status = page.locator(".statusbar-item[id$='memref.preview']");
  }

  path(name) {
    return join(this.home, "project", name);
  }

  line(side, text) {
    return side.locator(".view-line", { hasText: text }).first();
  }

  /** Saves the window, or the band of it between two heights. */
  async picture(name, top = 0, bottom = 720, width = 1400) {
    if (process.env.MEMREF_SCREENSHOTS) {
      const path = join(process.env.MEMREF_SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`);
      await this.page.mouse.move(1399, 10);
      await this.page.waitForTimeout(500); // a hover fades in
      await this.page.screenshot({ path, clip: { x: 0, y: top, width, height: bottom - top } });
    }
  }

  /** Tries a check until it passes. */
  async eventually(check, tries = 300) {
    for (let n = 1; ; n++) {
      try {
        return await check();
      } catch (error) {
        if (n === tries) {
          throw error;
        }
        await this.page.waitForTimeout(100);
      }
    }
  }

  /** Opens a quick pick and acts in it. An editor that takes the focus late closes it, hence the tries. */
  inQuickPick(open, query, act) {
    return this.eventually(async () => {
      await open();
      await this.page.locator(".quick-input-box input").fill(query, { timeout: 8000 });
      await act({ timeout: 8000 });
    }, 10);
  }

  choose(open, query, label = query) {
    return this.inQuickPick(open, query, async (patience) => {
      await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: label }).waitFor(patience);
      await this.keyboard.press("Enter");
    });
  }

  /** Returns a function that closes any quick pick, and opens one with a key. */
  byKey(key) {
    return async () => {
      if (await this.page.locator(".quick-input-widget").isVisible()) {
        await this.keyboard.press("Escape");
      }
      await this.keyboard.press(key);
    };
  }

  command(title) {
    // The first row may be another command that has the same words.
    const row = this.page.locator(".quick-input-list .label-name").getByText(title, { exact: true }).first();
    return this.inQuickPick(this.byKey("F1"), `>${title}`, (patience) => row.click(patience));
  }

  async open(name) {
    await this.keyboard.press("Control+1");
    await this.choose(this.byKey("Control+p"), this.path(name), name);
    await this.source.locator(".tab.active", { hasText: name }).waitFor();
    await this.source.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async goTo(row, column, side = this.source) {
    const editor = side.locator(".monaco-editor.focused").first();
    await this.keyboard.press("Escape");
    if (!(await editor.isVisible())) {
      await side.locator(".tab.active").click();
      await editor.waitFor();
    }
    await this.choose(this.byKey("Control+g"), `:${row}:${column}`, String(row));
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    await editor.waitFor();
  }

  async press(key, times) {
    for (let n = 0; n < times; n++) {
      await this.keyboard.press(key);
    }
  }

  async replace(row, column, length, text) {
    await this.goTo(row, column);
    await this.press("Shift+ArrowRight", length);
    await this.keyboard.insertText(text);
  }

  /** Types key by key. Before Enter and Tab it waits, as a person does, so that any suggestions are there. */
  async type(text) {
    for (const piece of text.split(/([\n\t])/)) {
      const key = { "\n": "Enter", "\t": "Tab" }[piece];
      if (key) {
        await this.page.waitForTimeout(600);
        await this.keyboard.press(key);
      } else {
        await this.keyboard.type(piece, { delay: 25 });
      }
    }
  }

  /** On a busy machine the keys can outrun the editor's request, so it asks again if no list comes. */
  suggested(label) {
    const list = this.page.locator(".suggest-widget.visible");
    return this.eventually(async () => {
      try {
        await list.locator(".monaco-list-row.focused", { hasText: label }).waitFor({ timeout: 5000 });
      } finally {
        if (!(await list.isVisible())) {
          await this.keyboard.press("Control+Space");
        }
      }
    }, 10);
  }

  async expectSaved(name, text) {
    await this.keyboard.press("Control+s");
    await this.eventually(() => assert.equal(readFileSync(this.path(name), "utf8"), text), 100);
  }

  /** An open hover does not follow a change that the server has only just heard of, hence the tries. */
  hover(row, column, text) {
    return this.eventually(async () => {
      await this.goTo(row, column);
      await this.keyboard.press("Control+k");
      await this.keyboard.press("Control+i");
      await this.page.locator(".monaco-hover:visible", { hasText: text }).waitFor({ timeout: 5000 });
    }, 10);
  }

  /** Clicks a lens until something shows. One that VS Code is just replacing after an edit does nothing. */
  lens(title, outcome, n = 0) {
    return this.eventually(async () => {
      await this.source.locator(".codelens-decoration a", { hasText: title }).nth(n).click();
      await outcome.waitFor({ timeout: 15_000 });
    }, 4);
  }

  async codeAction(title) {
    // VS Code's own request for the light bulb cancels one that comes before it, hence the tries.
    await this.eventually(async () => {
      const focused = this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title });
      if (!(await focused.isVisible())) {
        await this.keyboard.press("Control+.");
      }
      await focused.waitFor({ timeout: 4000 });
    }, 15);
    await this.keyboard.press("Enter");
  }

  async pick(label) {
    await this.choose(() => this.status.click(), label);
  }

  /** Waits until the preview is current, and its title and its code are the wanted ones. */
  async expectPreview(title, code, not) {
    await this.eventually(async () => {
      const status = await this.status.textContent();
      assert.ok(status.includes(title) && !/updating|not current/.test(status), status);
      const text = await this.textOf(this.preview);
      assert.match(text, code);
      assert.doesNotMatch(text, /NOT CURRENT|updating/);
      assert.ok(!not?.test(text), text);
    });
  }

  async expectTrouble(reason) {
    await this.status.filter({ hasText: "not current" }).waitFor();
    await this.goTo(1, 1, this.preview);
    await this.eventually(async () => assert.match(await this.textOf(this.preview), reason));
  }

  async rows(side) {
    const rows = await side
      .locator(".view-line")
      .evaluateAll((all) => all.map((row) => [row.style.top, row.textContent]));
    return rows.sort(([a], [b]) => parseInt(a) - parseInt(b));
  }

  /** The text that is in view, as one line, since long ones wrap. */
  async textOf(side) {
    return (await this.rows(side))
      .map(([, text]) => text)
      .join(" ")
      .replace(/\s+/g, " ");
  }

  /** Waits until the text of the lines that the cursor's highlight lies behind is the wanted one. */
  expectLinked(side, pattern) {
    return this.eventually(async () => {
      const marks = side.locator(".view-overlays [class*=TextEditorDecorationType]");
      const tops = await marks.evaluateAll((all) => all.map((mark) => mark.parentElement.style.top));
      const rows = (await this.rows(side)).filter(([top]) => tops.includes(top));
      assert.match(rows.map(([, text]) => text.replace(/\s/g, " ")).join("\n"), pattern);
    });
  }

  /** The processes of the server that this VS Code has installed. */
  servers() {
    const found = spawnSync("pgrep", ["-f", `^${join(this.home, "ext")}/.*/memref-lsp serve`], { encoding: "utf8" });
    return found.stdout.split("\n").filter(Boolean).map(Number);
  }
}
