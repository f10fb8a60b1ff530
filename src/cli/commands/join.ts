import type { Command } from 'commander';
import { inferColumns } from '../../formats/vector/columns.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { type JoinResult, joinRegister } from '../../operations/join.ts';
import { readRegister } from '../../operations/register.ts';
import { listFeatures, readSource, type SourceData } from '../../operations/source.ts';
import { findRoleField } from '../../survey/field-roles.ts';
import type { HouseholdRegister } from '../../survey/settings.ts';
import { type Feature, getAttribute, isBuilding } from '../../survey/shape.ts';
import { VECTOR_HELP, VECTOR_OUTPUT_HELP } from '../common-options.ts';
import { addVectorOutputOptions } from '../option-groups.ts';
import { loadSource } from '../source.ts';
import { writeStderr, writeStdout, writeWarnings } from '../terminal.ts';
import { getInputEncoding, omitDefaultEncoding } from '../vector-options.ts';
import { type OutputFlags, prepareVectorOutput } from '../vector-output.ts';

interface JoinFlags extends OutputFlags {
  readonly table: string;
  readonly on: string;
  readonly sheet?: string;
}

export function defineCommand(command: Command): void {
  command
    .argument('<vector>', VECTOR_HELP)
    .requiredOption('--table <file>', 'the household list, as .xlsx or .csv')
    .requiredOption('--on <field[=column]>', 'the field to join on, and the table’s column if its name differs')
    .requiredOption('-o, --output <file>', VECTOR_OUTPUT_HELP)
    .option('--sheet <name>', 'the workbook’s sheet; by default, the first with values')
    .action(runJoin);
  addVectorOutputOptions(command);
}

const listFieldNames = (features: readonly Feature[]) => inferColumns(features).map(({ name }) => name);

/** The homesteads if they have `field`, and otherwise the buildings. Each entry holds the parts of one feature. */
function selectTargets(data: SourceData, fileName: string, field: string) {
  const features = listFeatures(data);
  const layer = [features.filter((feature) => !isBuilding(feature)), features.filter(isBuilding)].find((candidates) =>
    listFieldNames(candidates).includes(field),
  );
  if (!layer)
    throw new RooftraceError('source.unknownField', { fileName, field, fieldNames: listFieldNames(features) });
  const targets = [...Map.groupBy(layer, (feature) => feature.group ?? feature).values()].map((parts, index) => ({
    parts,
    attributes: parts[0].attributes,
    number: String(parts[0].attributes.id ?? index + 1),
  }));
  return { targets, areHomesteads: !isBuilding(layer[0]), fieldNames: listFieldNames(layer) };
}

type Target = ReturnType<typeof selectTargets>['targets'][number];

async function runJoin(path: string, flags: JoinFlags): Promise<void> {
  const [field, column = field] = flags.on.split(/=(.*)/s);
  const write = await prepareVectorOutput(flags, [path, flags.table], undefined, null);
  const data = readSource(await loadSource(path, omitDefaultEncoding(flags)));
  const { register, warnings } = await readRegister({
    file: flags.table,
    sheetName: flags.sheet,
    encoding: getInputEncoding(flags, flags.table),
    keyColumn: column,
  });
  writeWarnings(warnings);
  const selection = selectTargets(data, path, field);
  const result = joinRegister({ ...selection, register, field, column });
  const valuesByPart = new Map(
    result.values.entries().flatMap(([{ parts }, values]) => parts.map((part) => [part, values] as const)),
  );
  const layers = data.layers.map((layer) => ({
    ...layer,
    features: layer.features.map((part) => ({
      ...part,
      attributes: { ...part.attributes, ...valuesByPart.get(part) },
    })),
  }));
  const writtenPaths = await write({ ...data, layers });
  printUnmatched(result, register, field, column);
  writeStdout(`Joined ${result.values.size} of ${selection.targets.length} features. Wrote ${writtenPaths}`);
}

function printUnmatched(
  result: JoinResult<Target>,
  { columns, rows }: HouseholdRegister,
  field: string,
  column: string,
): void {
  for (const { target, field: name, previous, value } of result.replacements) {
    writeStderr(`Feature ${target.number}: ${name} “${previous}” is replaced by “${value}”.`);
  }
  for (const value of result.ambiguousValues) writeStdout(`Not joined, because it is not unique: ${value}`);
  for (const { number, attributes } of result.unmatchedTargets) {
    writeStdout(`Unmatched feature ${number}: ${getAttribute(attributes, field) ?? `no ${field}`}`);
  }
  const shownColumns = [...new Set([column, findRoleField(columns, 'owner') ?? column])].map((name) =>
    columns.indexOf(name),
  );
  for (const index of result.unmatchedRowIndices) {
    writeStdout(
      `Unmatched row: ${shownColumns
        .map((shown) => rows[index][shown])
        .filter(Boolean)
        .join(' ')}`,
    );
  }
}
