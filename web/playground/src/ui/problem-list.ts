import { CircleX, TriangleAlert } from "lucide";

import type { Problem } from "../worker/protocol.ts";
import { byId, element } from "./dom.ts";
import { icon } from "./icons.ts";

const mostListed = 50;
let listed = "";

function sentence({ line, message }: Problem): string {
    return line > 0 ? `Line ${line}: ${message}` : message;
}

/** Lists problems under the editor, and tells of an error over the preview. */
export function showProblems(problems: readonly Problem[], reveal: (of: Problem) => void): void {
    const listing = JSON.stringify(problems);
    if (listing === listed) return;
    listed = listing;

    const visit = (problem: Problem) => (): void => {
        byId("show-text", HTMLInputElement).checked = true;
        if (problem.line > 0) reveal(problem);
    };
    const items = problems.slice(0, mostListed).map((problem) => {
        const button = element(
            "button",
            { className: problem.severity, onclick: visit(problem) },
            icon(problem.severity === "error" ? CircleX : TriangleAlert),
            sentence(problem),
        );
        return element("li", {}, button);
    });
    byId("problems", HTMLElement).replaceChildren(...items);

    const error = problems.find(({ severity }) => severity === "error");
    const banner = byId("error-banner", HTMLButtonElement);
    banner.hidden = !error;
    if (!error) return;
    const place = error.line > 0 ? ` in line ${error.line}` : "";
    banner.textContent = `The text has an error${place}`;
    banner.onclick = visit(error);
}
