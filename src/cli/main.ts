#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { program } from 'commander';
// Turns off the native runtime's telemetry before any worker can load it.
import '#platform/onnx';
import { version } from '../../package.json';
import { COMMANDS } from './command-list.ts';
import { createNumberParser } from './options.ts';
import { writeError } from './terminal.ts';

// A command's modules load after this call, so later runs reuse their bytecode.
enableCompileCache();

program
  .name('rooftrace')
  .description('Outline the buildings in a drone orthophoto. With no command, serve the app.')
  .version(version)
  .enablePositionalOptions()
  .option('--port <n>', 'the port to serve on, or 0 for any free port', createNumberParser(0, 65535, 1))
  .option('--no-open', 'do not open a browser')
  .allowExcessArguments()
  .hook('preSubcommand', async (_, command) => (await COMMANDS[command.name()].load()).defineCommand(command))
  .action(async (options) => {
    if (program.args.length > 0) program.error(`error: unknown command '${program.args[0]}'. See rooftrace --help.`);
    await (await import('./serve/serve.ts')).serveApp(options);
  });

for (const [name, { summary }] of Object.entries(COMMANDS)) {
  program.command(name).description(summary).allowExcessArguments(false);
}

await program.parseAsync().catch((error) => {
  writeError(error);
  process.exitCode = 1;
});
