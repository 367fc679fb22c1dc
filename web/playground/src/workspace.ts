import { Editor } from "./editor/editor.ts";
import type { Engine } from "./engine.ts";
import { Preview } from "./preview.ts";
import { formatValue, outlineOf } from "./project/outline.ts";
import type { Outline, ParameterValue } from "./project/outline.ts";
import { findFile } from "./project/paths.ts";
import { starter } from "./project/project.ts";
import type { Files, Project } from "./project/project.ts";
import { byId, setText } from "./ui/dom.ts";
import { ParameterPanel } from "./ui/parameter-panel.ts";
import { showProblems } from "./ui/problem-list.ts";
import type { Loaded, Opened, Problem } from "./worker/protocol.ts";

/** The page's thread parses a longer text only once the engine has accepted it. */
const longestUncheckedText = 500_000;

/** The open effect, in the editor, the sliders and the preview. Its text is the one source of all. */
export class Workspace {
    readonly preview: Preview;
    /** Called after each change by the user. */
    onEdit: (filesChanged: boolean) => void = () => undefined;

    readonly #editor = new Editor(byId("editor", HTMLElement), this.#textChanged.bind(this));
    readonly #parameters = new ParameterPanel(this.#setParameter.bind(this));
    #project = starter;
    #importWarnings: Problem[] = [];
    #paths: string[] | undefined;

    constructor(engine: Engine) {
        this.preview = new Preview(engine, this.#loaded.bind(this));
    }

    get project(): Project {
        return this.#project;
    }

    /** The project with only the files that it reads, by its own paths for them, if those are known. */
    get bundle(): Project {
        const { files } = this.#project;
        const used = this.#paths?.flatMap((path) => {
            const bytes = findFile(files, path);
            return bytes ? [[path, bytes] as const] : [];
        });
        return { ...this.#project, files: new Map(used ?? files) };
    }

    open({ project, importWarnings = [] }: Opened): void {
        this.#editor.open(project.text);
        this.#project = { ...project, text: this.#editor.text };
        this.#importWarnings = importWarnings;
        this.rename(project.name);
        this.#parameters.reset();
        this.#showProblems([]);
        const { text } = this.#project;
        const outline = outlineOf(text.length <= longestUncheckedText ? text : "");
        this.#showOutline(outline);
        this.#paths = undefined;
        this.preview.open(this.#project, outline.needsMotion);
    }

    rename(name: string): void {
        this.#project = { ...this.#project, name };
        document.title = `${name} · motes playground`;
        setText("name", name);
        setText("file-name", `${name}.json`);
    }

    addFiles(files: Files): void {
        this.#edit({ files: new Map([...this.#project.files, ...files]) });
    }

    #textChanged(text: string): void {
        this.#edit({ text });
    }

    #edit(change: { text: string } | { files: Files }): void {
        this.#project = { ...this.#project, ...change };
        this.#paths = undefined;
        this.onEdit("files" in change);
        this.preview.update(this.#project);
    }

    #setParameter(name: string, value: ParameterValue): void {
        const { parameters } = outlineOf(this.#project.text);
        const parameter = parameters.find((each) => each.name === name);
        if (!parameter) return;
        parameter.value = value;
        this.#parameters.show(parameters);
        this.#editor.replace(parameter.from, parameter.to, formatValue(value));
    }

    #loaded({ problems, paths }: Loaded): void {
        this.#paths = paths;
        this.#showProblems(problems);
        // The sliders stay as they are while a half-typed text has an error.
        if (paths) this.#showOutline(outlineOf(this.#project.text));
    }

    #showProblems(problems: Problem[]): void {
        this.#editor.mark(problems);
        showProblems(
            [...problems, ...this.#importWarnings],
            this.#editor.reveal.bind(this.#editor),
        );
    }

    #showOutline({ description, parameters }: Outline): void {
        setText("description", description.slice(0, 300));
        this.#parameters.show(parameters);
    }
}
