import type { Parameter, ParameterValue } from "../project/outline.ts";
import { byId, element } from "./dom.ts";
import { inputsFor } from "./parameter-inputs.ts";
import type { Inputs } from "./parameter-inputs.ts";

/** The engine's limit. A text with more has an error. */
const mostParameters = 256;

/** A slider or a swatch for each of the effect's parameters. */
export class ParameterPanel {
    readonly #set: (name: string, value: ParameterValue) => void;
    #inputs: Inputs[] = [];
    #layout = "";

    constructor(set: (name: string, value: ParameterValue) => void) {
        this.#set = set;
    }

    /** Makes the next `show` choose the sliders' ranges again. */
    reset(): void {
        this.#layout = "";
    }

    /** Keeps the inputs if only values have changed, so that a drag goes on. */
    show(all: readonly Parameter[]): void {
        const parameters = all.slice(0, mostParameters);
        const kindOf = (value: ParameterValue): unknown =>
            Array.isArray(value) ? value.length : typeof value;
        const layout = JSON.stringify(parameters.map((p) => [p.name, p.hint, kindOf(p.value)]));
        if (layout !== this.#layout) this.#build(parameters);
        this.#layout = layout;
        parameters.forEach(({ value }, index) => this.#inputs[index]?.show(value));
    }

    #build(parameters: readonly Parameter[]): void {
        this.#inputs = [];
        const groups = parameters.map(({ name, value, hint }) => {
            const inputs = inputsFor(name, value, (changed) => {
                this.#set(name, changed);
            });
            this.#inputs.push(inputs);
            const legend = element("legend", { title: hint }, name, element("small", {}, hint));
            const group = element("fieldset", {}, legend, ...inputs.rows);
            if (inputs.rows.length > 1) group.style.gridRow = "span 2";
            return group;
        });
        byId("controls", HTMLElement).replaceChildren(...groups);
        byId("no-parameters", HTMLElement).hidden = groups.length > 0;
    }
}
