// Part of the build: prints the effect file's JSON Schema.
import { effectSchema } from "../dist/import.js";

process.stdout.write(await effectSchema());
