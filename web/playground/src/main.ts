import { Drops } from "./drops.ts";
import { Engine } from "./engine.ts";
import { Gallery } from "./gallery.ts";
import { presetLink } from "./project/address.ts";
import { starter } from "./project/project.ts";
import { Session } from "./session.ts";
import { byId, onClick, setText } from "./ui/dom.ts";
import { download, linkTo, share } from "./ui/export.ts";
import { acceptFiles } from "./ui/file-input.ts";
import { drawIcons } from "./ui/icons.ts";
import { listenForShortcuts } from "./ui/shortcuts.ts";
import { complain } from "./ui/toast.ts";
import { Workspace } from "./workspace.ts";

function connectButtons(workspace: Workspace, session: Session): void {
    onClick("new", () => {
        byId("show-text", HTMLInputElement).checked = true;
        session.create({ project: starter });
    });
    onClick("download", () => {
        download(workspace.bundle);
    });
    onClick("share", () => {
        try {
            share(
                session.preset === undefined
                    ? linkTo(workspace.bundle)
                    : presetLink(session.preset),
            );
        } catch (failure) {
            complain(failure);
        }
    });
    for (const button of document.querySelectorAll("dialog .close")) {
        button.addEventListener("click", () => button.closest("dialog")?.close());
    }
}

async function start(): Promise<void> {
    const engine = new Engine();
    const loading = engine.run((api) => api.presets());
    drawIcons();
    const workspace = new Workspace(engine);
    const presets = await loading;
    const gallery = new Gallery(presets);
    const session = new Session(workspace, gallery, presets);
    workspace.preview.timeline.watchPlaying(gallery.setPlaying.bind(gallery));
    connectButtons(workspace, session);
    const drops = new Drops(workspace, session);
    acceptFiles((files) => void drops.take(files));
    listenForShortcuts();
    await session.follow();
}

start().catch((failure: unknown) => {
    const needs = "It needs a browser with WebGL 2 and WebAssembly SIMD.";
    setText("notice", `The playground could not start. ${needs} ${String(failure)}`);
});
