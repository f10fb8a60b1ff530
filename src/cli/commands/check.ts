import type { Command } from 'commander';
import { getInteriorPoint } from '../../geometry/polygon.ts';
import { formatMessage } from '../../i18n/catalog.ts';
import { checkSource } from '../../operations/check.ts';
import { createHomesteadsOption, VECTOR_HELP } from '../common-options.ts';
import { collectRepeatedValues } from '../options.ts';
import { loadSource, type SourceFlags } from '../source.ts';
import { writeStderr, writeStdout } from '../terminal.ts';
import { addVectorInputOptions } from '../vector-options.ts';

interface CheckFlags extends SourceFlags {
  readonly json?: boolean;
  readonly require?: string[];
}

export function defineCommand(command: Command): void {
  command
    .argument('<vector>', VECTOR_HELP)
    .addOption(createHomesteadsOption())
    .option('--require <field>', 'a further field that each homestead must have; repeatable', collectRepeatedValues)
    .option('--json', 'print JSON')
    .action(runCheck);
  addVectorInputOptions(command);
}

async function runCheck(path: string, flags: CheckFlags): Promise<void> {
  const source = await loadSource(path, flags);
  const { issues, openCount, waivedCount } = await checkSource({ source, requiredFields: flags.require });
  const rows = issues
    .filter(({ waiverReason }) => waiverReason === undefined)
    .map(({ kind, message, shapes, location }) => ({
      kind,
      message: formatMessage(message),
      shapes: shapes.map(({ layer, number }) => ({ layer, id: number })),
      position: getInteriorPoint(location),
    }));
  if (flags.json) writeStdout(JSON.stringify(rows));
  else if (rows.length > 0) writeStdout(rows.map(({ kind, message }) => `${kind}: ${message}`).join('\n'));
  writeStderr(`${openCount} open, ${waivedCount} waived`);
  if (rows.length > 0) process.exitCode = 1;
}
