/** Bytes by path. A path has `/` between its parts. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** An effect, with all that it may read. Nothing else is ever read or fetched for it. */
export interface Project {
    /** Of its file, with no folder or extension. */
    readonly name: string;
    readonly text: string;
    /** Images, meshes and other effects, by their paths from the effect's folder. */
    readonly files: Files;
}

/** What may be opened at once, after unpacking, and the text that the editor may be given. */
const limits = { bytes: 256 << 20, files: 10_000, characters: 32 << 20, lines: 500_000 };

/** Throws if a text is too long for the editor. */
export function checkLength(text: string): string {
    const { characters, lines } = limits;
    if (text.length <= characters && text.split(/[\r\n]/, lines + 1).length <= lines) return text;
    const most = `${characters >> 20} MB or ${lines.toLocaleString("en")} lines`;
    throw new RangeError(`The effect's text is more than ${most}.`);
}

/** Counts files against the limits. */
export class Allowance {
    #bytes = 0;
    #files = 0;

    /** Throws if one more file of this size is too much. */
    take(bytes: number): void {
        this.#bytes += bytes;
        if (this.#bytes <= limits.bytes && ++this.#files <= limits.files) return;
        const most = `${limits.bytes >> 20} MB or ${limits.files.toLocaleString("en")} files`;
        throw new RangeError(`That is more than ${most}. Open only the effect and what it uses.`);
    }
}

export const starter: Project = {
    name: "effect",
    files: new Map(),
    text: `// Change anything. Ctrl+Space lists what can go at the cursor.
{
  "motes": 1,
  "parameters": {
    "amount": 1,
    "tint": "#ff9040"
  },
  "emitters": [
    {
      "emit": { "rate": "200 * amount" },
      "start": {
        "life": { "min": 1, "max": 1.5 },
        "speed": { "min": 3, "max": 4 },
        "spread": 15,
        "size": 0.15,
        "color": "tint"
      },
      "update": [
        { "type": "gravity", "acceleration": [0, -5, 0] }
      ],
      "over_life": {
        "size": { "curve": [[0, 1], [1, 0]] }
      },
      "draw": { "texture": "builtin:glow", "additive": 0.6 }
    }
  ]
}
`,
};
