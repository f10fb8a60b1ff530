import type { Command } from 'commander';
import { exportModel } from '../../operations/export-model.ts';
import { checkExtension, guardOutput } from '../output/guard.ts';
import { writeStdout } from '../terminal.ts';

export function defineCommand(command: Command): void {
  command
    .argument('<model>', '"fast", "accurate" or a Rooftrace model file')
    .requiredOption('-o, --output <file>', 'the .onnx file to write')
    .action(run);
}

async function run(model: string, flags: { output: string }): Promise<void> {
  checkExtension(flags.output, '.onnx');
  const output = await guardOutput(flags.output, { inputs: [model] });
  await output.writeFile((await exportModel({ model })).onnx);
  writeStdout(`Wrote ${flags.output}`);
}
