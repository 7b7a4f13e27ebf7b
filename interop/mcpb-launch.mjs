// Prints how a host starts an unpacked bundle, by the official library's own rules.
// Usage: node mcpb-launch.mjs FOLDER FORM_JSON
import { readFileSync } from "node:fs";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";

const [extensionPath, form] = process.argv.slice(2);
const manifest = JSON.parse(readFileSync(`${extensionPath}/manifest.json`));
const launch = await getMcpConfigForManifest({ manifest, extensionPath, systemDirs: {}, userConfig: JSON.parse(form), pathSeparator: "/" });
console.log(JSON.stringify(launch));
