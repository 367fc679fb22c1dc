import type { ParameterValue } from "../project/outline.ts";
import { element } from "./dom.ts";

/** Rows of inputs for one parameter. */
export interface Inputs {
    rows: HTMLElement[];
    /** Takes a value of the kind that it was made for. */
    show(value: ParameterValue): void;
}

/** The least of 1, 2 and 5 times a power of ten that is at least `value`. */
function roundUp(value: number): number {
    const power = 10 ** Math.floor(Math.log10(value));
    return Number((([1, 2, 5].find((n) => n * power >= value) ?? 10) * power).toPrecision(1));
}

interface Slider {
    row: HTMLElement;
    show: (value: number) => void;
}

/** A slider, and a field that takes any number. The slider's range grows to hold what is typed. */
function slider(
    label: string,
    reach: number,
    signed: boolean,
    set: (value: number) => void,
): Slider {
    const range = element("input", { type: "range", ariaLabel: label });
    const field = element("input", { type: "number", step: "any", ariaLabel: `${label}, exactly` });
    const show = (value: number): void => {
        if (Math.abs(value) > reach) reach = roundUp(2 * Math.abs(value));
        signed ||= value < 0;
        const min = signed ? -reach : 0;
        Object.assign(range, { min, max: reach, step: (reach / 100).toPrecision(1), value });
        const share = (part: number): string => `${(100 * (part - min)) / (reach - min)}%`;
        range.style.setProperty("--from", share(Math.min(value, 0)));
        range.style.setProperty("--to", share(Math.max(value, 0)));
        if (field.valueAsNumber !== value) field.valueAsNumber = value;
    };
    for (const input of [range, field]) {
        input.addEventListener("input", () => {
            if (Number.isFinite(input.valueAsNumber)) set(input.valueAsNumber);
        });
    }
    return { row: element("div", { className: "row" }, range, field), show };
}

function numberInputs(name: string, first: number, set: (value: number) => void): Inputs {
    const { row, show } = slider(name, roundUp(2 * Math.abs(first) || 1), first < 0, set);
    return {
        rows: [row],
        show(value) {
            show(Number(value));
        },
    };
}

function vectorInputs(name: string, first: number[], set: (value: number[]) => void): Inputs {
    const isColor = first.length === 4;
    const reach = roundUp(2 * Math.max(1, ...first.map(Math.abs)));
    let parts = first;
    const sliders = first.map((_, index) => {
        const axis = (isColor ? "rgba" : "xyz").charAt(index);
        const made = slider(`${name} ${axis}`, axis === "a" ? 1 : reach, !isColor, (part) => {
            set(parts.with(index, part));
        });
        made.row.prepend(element("span", { className: "axis", ariaHidden: "true" }, axis));
        return made;
    });
    return {
        rows: sliders.map(({ row }) => row),
        show(value) {
            if (Array.isArray(value)) parts = value;
            parts.forEach((part, index) => sliders[index]?.show(part));
        },
    };
}

function colorInputs(name: string, set: (value: string) => void): Inputs {
    const picker = element("input", { type: "color", ariaLabel: name });
    const field = element("input", {
        type: "text",
        pattern: "#([\\da-fA-F]{3,4}|[\\da-fA-F]{6}|[\\da-fA-F]{8})",
        required: true,
        spellcheck: false,
        ariaLabel: `${name}, in hexadecimal`,
    });
    let alpha = "";
    picker.addEventListener("input", () => {
        set(picker.value + alpha);
    });
    field.addEventListener("input", () => {
        if (field.validity.valid) set(field.value);
    });
    return {
        rows: [element("div", { className: "row" }, picker, field)],
        show(value) {
            const text = String(value);
            const long = text.length > 5 ? text : text.replace(/\w/g, "$&$&");
            picker.value = long.slice(0, 7);
            alpha = long.slice(7);
            if (field.value !== text) field.value = text;
        },
    };
}

/** The inputs that suit a value. */
export function inputsFor(
    name: string,
    value: ParameterValue,
    set: (value: ParameterValue) => void,
): Inputs {
    if (typeof value === "number") return numberInputs(name, value, set);
    return typeof value === "string" ? colorInputs(name, set) : vectorInputs(name, value, set);
}
