import {
    Contrast,
    createElement,
    createIcons,
    Download,
    FolderOpen,
    Infinity as InfinityIcon,
    Link,
    Pause,
    Play,
    Plus,
    Scan,
    SkipBack,
    X,
} from "lucide";
import type { IconNode } from "lucide";

/** Draws the icons that index.html names. */
export function drawIcons(): void {
    const icons = { Contrast, Download, FolderOpen, Link, Pause, Play, Plus, Scan, SkipBack, X };
    createIcons({ icons: { ...icons, Infinity: InfinityIcon } });
}

export function icon(shape: IconNode): SVGElement {
    return createElement(shape, { class: "lucide", "aria-hidden": "true" });
}
